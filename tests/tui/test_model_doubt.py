"""The screen owns up when the model voice cannot say something well."""

from pronounce import Coach
from sitting import Room, press, screen_text, shown, sitting
from speech import mispronounce

TEXT, NEXT = "The ship is in the yard.", "We call it a day."


async def test_the_doubtful_word_is_named_for_its_sentence_only(monkeypatch, tmp_path):
    mispronounce(monkeypatch, tmp_path, TEXT, TEXT.replace("ship", "shoe"))
    coach, room = Coach(), Room()
    coach.speak(TEXT)  # all its tries take longer than the screen is given here
    async with sitting(coach, room, TEXT, NEXT) as pilot:
        await shown(pilot.app, "may say “ship” wrongly")
        assert len(room.played) == 1
        await press(pilot, "n")
        await shown(pilot.app, "2/2")
        assert "may say" not in screen_text(pilot.app)
