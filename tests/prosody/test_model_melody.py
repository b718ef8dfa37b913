"""The model's reading of the shipped decks. `benchmarks/delivery.py` reads all of them."""

from importlib.resources import files

import pytest

from pronounce.config import MODEL_VOICES
from pronounce.prosody.melody import ending
from pronounce.prosody.shaping import plan
from pronounce.text import read_script

LINES = [
    line
    for deck in sorted(files("pronounce.sentences").iterdir(), key=str)
    if deck.name.endswith(".txt")
    for line in deck.read_text(encoding="utf-8").splitlines()[2:]
]
ASKING = ("What", "Where", "When", "Why", "How", "Who", "Which", "Good morning, how")


def test_every_sentence_of_every_deck_is_given_its_tune():
    for line in LINES:
        rises = line.endswith("?") and not line.startswith(ASKING) and " or " not in line
        assert plan(read_script(line).words)[-1].tune == ("rise" if rises else "fall"), line


@pytest.mark.parametrize("voice", MODEL_VOICES)
def test_the_model_ends_as_it_should_and_earns_no_remark(coach, voice):
    questions = [line for line in LINES if line.endswith("?")]
    marked = [line for line in LINES if "*" in line]
    for line in [*questions[::8], *marked[::4], *LINES[::150]]:
        attempt = coach.attempt(coach.speak(line, voice=voice), line)
        last = plan(attempt.script.words)[-1]
        rises = ending(attempt.utterance, last.words) == "rise"
        assert (rises, attempt.manner.lapses) == (last.tune == "rise", ()), line


def test_each_sentence_of_a_paragraph_has_its_own_tune(coach):
    text = "Is this seat taken? I need to sit down. Do you have a minute?"
    attempt = coach.attempt(coach.speak(text), text)
    tunes = [ending(attempt.utterance, part.words) for part in plan(attempt.script.words)]
    assert tunes == ["rise", "fall", "rise"]
