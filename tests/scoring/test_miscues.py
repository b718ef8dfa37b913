"""Extra words, endings, stress, guessed words and words said alone."""

import numpy as np
import pytest

from pronounce.audio.files import write_audio
from pronounce.audio.samples import SAMPLE_RATE
from pronounce.config import MODEL_VOICES
from speech import SENTENCE, say


def missed(*case, why):
    """What the heads get wrong today. The test fails if they start to get it right."""
    return pytest.param(*case, marks=pytest.mark.xfail(reason=why, strict=True))


def faulty(result):
    assert result.status == "ok"
    return [word.text for word in result.words if word.status != "ok"]


def phones(word):
    return [phone for syllable in word.syllables for phone in syllable.phones]


@pytest.mark.parametrize(
    ("said", "text", "after"),
    [
        ("We will not sing this song.", "We will sing this song.", 1),
        missed("She must to swim.", "She must swim.", 1, why="all that is extra is one weak vowel"),
        ("Really the big ship was moving.", "The big ship was moving.", -1),
        (f"{SENTENCE} Call me on Friday.", SENTENCE, 5),
    ],
)
def test_an_extra_word_has_its_own_place_and_no_neighbour_is_blamed(coach, said, text, after):
    result = coach.score(say(said), text)
    assert [(extra.after, extra.kind) for extra in result.insertions] == [(after, "word")]
    assert (faulty(result), result.done) == ([], False)


def test_a_whole_sentence_does_not_pass_for_one_word_of_it(coach):
    assert not coach.score(say(SENTENCE), "the").done


def test_a_repaired_false_start_does_not_block_done(coach):
    take = np.concatenate([say("The big ship,"), np.zeros(4000, np.float32), say(SENTENCE)])
    result = coach.score(take, SENTENCE)
    assert [extra.kind for extra in result.insertions] == ["repetition"]
    assert result.done


@pytest.mark.parametrize(
    ("said", "asked"),
    [
        *[
            ("boxes", "box"),
            ("painted", "paint"),
            ("box", "boxes"),
            ("dog", "dogs"),
        ],
        missed("dogs", "dog", why="the added z stays just under a flag"),
        missed("paint", "painted", why='it takes the vowel of "in" for the ending'),
    ],
)
def test_an_ending_more_or_less_is_flagged_on_its_word(coach, said, asked):
    text = "They have {} in the garden."
    own, other = (coach.score(say(text.format(said)), text.format(word)) for word in (said, asked))
    # This voice swallows the d of "garden", whatever the text.
    assert [word for word in faulty(other) if word not in faulty(own)] == [asked]
    assert other.insertions == []


def test_a_sound_that_natives_merge_with_the_next_word_is_not_missed(coach):
    text = "Please select the word."
    assert faulty(coach.score(say(text, "P L IY | S AH L EH K T | DH AH | W ER D"), text)) == []


@pytest.mark.parametrize(
    "voice", [*MODEL_VOICES, missed(None, why="its s is short, and is mended")]
)
def test_the_context_does_not_mend_a_sound(coach, voice):
    said = "I sink it will sink."
    take = coach.speak(said, voice=voice) if voice else say(said)
    result = coach.score(take, "I think it will sink.")
    assert faulty(result) == ["think"]
    assert phones(result.words[1])[0].heard == "S"
    assert result.focus[0] == "TH"


@pytest.mark.parametrize(
    "text", ["The pig sheep was slowly proving.", "A bit ship is slow moving."]
)
def test_a_result_never_says_both_wrong_and_ok(coach, text):
    result = coach.score(say(SENTENCE), text)
    assert faulty(result)
    for syllable in (s for word in result.words if word.start is not None for s in word.syllables):
        named = any(p.heard != p.expected or p.added for p in syllable.phones)
        assert syllable.flagged or not named


def test_a_take_with_no_flags_still_has_a_focus(coach):
    result = coach.score(say(SENTENCE), SENTENCE)
    assert faulty(result) == []
    assert 1 <= len(result.focus) <= 3


@pytest.fixture(scope="module")
def ship(coach):
    """The word alone, cut as tightly as can be."""
    word = coach.score(say("Now say, ship."), "Now say, ship.").words[-1]
    return say("Now say, ship.")[round(word.start * SAMPLE_RATE) : round(word.end * SAMPLE_RATE)]


def test_a_word_scores_the_same_however_tightly_it_is_cut(coach, ship):
    tight, roomy = (coach.score(take, "ship") for take in (ship, np.pad(ship, SAMPLE_RATE // 2)))
    assert (faulty(tight), tight.notices, tight.done) == ([], [], True)
    assert tight.score == pytest.approx(roomy.score, abs=1)
    assert 0 <= tight.words[0].start < tight.words[0].end <= tight.seconds


@pytest.mark.parametrize(("asked", "place"), [("sip", 0), ("shop", 1), ("shin", 2)])
def test_a_near_miss_in_a_drill_is_diagnosed(coach, ship, asked, place):
    result = coach.score(ship, asked)
    assert faulty(result) == [asked]
    assert phones(result.words[0])[place].heard == ("SH", "IH", "P")[place]


@pytest.mark.xfail(reason="a passing sound is heard after the first", strict=True)
def test_a_word_cut_from_a_sentence_is_heard_with_no_text(coach, ship):
    assert coach.hear(ship) == ("SH", "IH1", "P")


@pytest.mark.parametrize("voice", [*MODEL_VOICES, missed(None, why="its long ɪ is heard as eɪ")])
def test_a_word_is_heard_with_no_text(coach, voice):
    take = coach.speak("Fish.", voice=voice) if voice else say("Fish.")
    assert coach.hear(take) == ("F", "IH1", "SH")


def test_silence_is_heard_as_nothing(coach):
    assert coach.hear(np.zeros(SAMPLE_RATE)) == ()


@pytest.mark.parametrize(
    ("text", "moved", "expected"),
    [
        ("We found a hotel.", "hotel = HH OW1 T EH0 L", 1),
        missed("The table is big.", "table = T AH0 B AH1 L", 0, why="no first vowel is heard"),
        ("They gave me a present.", "present = P R IY0 Z EH1 N T", 0),
    ],
)
def test_a_misplaced_stress_is_flagged_with_a_tip(coach, text, moved, expected):
    assert faulty(coach.score(say(text), text)) == []
    result = coach.score(say(text, moved), text)
    (word,) = (word for word in result.words if word.text == moved.split()[0])
    assert (word.status, result.done) == ("mispronounced", False)
    assert (word.stress.expected, word.stress.heard) == (expected, 1 - expected)
    assert word.syllables[expected].tip.startswith("Stress")


def test_a_guessed_word_is_neither_flagged_nor_scored(coach):
    text = "We sailed to Xaioqueth today."
    result = coach.score(say(text, "Xaioqueth = SH AW1 K EY0"), text)
    word = result.words[3]
    assert (word.guessed, word.status, word.score) == (True, "ok", None)


@pytest.mark.xfail(reason='the "to" before it is flagged, narrowly', strict=True)
def test_a_take_with_a_guessed_word_is_done(coach):
    text = "We sailed to Xaioqueth today."
    assert coach.score(say(text, "Xaioqueth = SH AW1 K EY0"), text).done


def test_an_offset_in_a_quiet_recording_is_not_clipping(coach):
    result = coach.score(say(SENTENCE) / 30 + 0.4, SENTENCE)
    assert (result.notices, result.done) == ([], True)


def test_no_take_is_done_while_a_notice_stands(coach):
    result = coach.score((say(SENTENCE) * 5).clip(-1, 1), SENTENCE)
    assert ([notice.kind for notice in result.notices], result.done) == (["clipped"], False)


def test_the_reference_is_named_in_the_result(coach, tmp_path):
    write_audio(model := tmp_path / "model.wav", say(SENTENCE))
    assert coach.score(say(SENTENCE), SENTENCE, reference=model).reference == str(model)
