"""What is said about a take, from written-out results."""

import re

import pytest

from pronounce.cli.report import report
from pronounce.scoring.result import Insertion, Notice
from pronounce.wording.sounds import without_ipa
from pronounce.wording.takes import OVERFLOW, advice, verdict
from sitting import written_take

TEXT = "I do like this song."


def extra(after, kind="word", text=None):
    return Insertion(after=after, kind=kind, text=text, start=0.5, end=0.7)


def result(**fields):
    return written_take(TEXT, **{"point": (0.1, 0.1)} | fields).result


def printed(result):
    return re.sub(r"\x1b\[\d+m", "", report(result, 100)).splitlines()


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({}, "Done: no flags, and close."),
        ({"insertions": [extra(0, "filler"), extra(1, "repetition")]}, "Done: no flags"),
        ({"insertions": [extra(1)]}, "Not done: you added to the sentence."),
        ({"wrong": [1, 2]}, "2 words to work on."),
        ({"notices": [Notice("clipped", "")]}, "Not done: the recording is too loud."),
        ({"notices": [Notice("noisy", ""), OVERFLOW]}, "the recording is noisy and broken."),
        ({"failed": {"mine": "broke"}}, "Not done: a scorer failed."),
        ({"point": (0.9, 0)}, "No flags, but not close yet."),
        ({"status": "off_script"}, "did not sound like this sentence"),
    ],
)
def test_the_verdict_gives_the_reason(fields, said):
    assert said in verdict(result(**fields))


def test_extra_speech_is_printed_in_its_place():
    lines = printed(result(insertions=[extra(-1, "filler"), extra(1, text="not"), extra(4)]))
    assert lines[3].split("   ")[:4] == ["(filler)", "I", " do", "(not)"]
    assert lines[3].endswith("song   (extra word)")
    assert lines[5].split() == ["+++++", "++++++++++++"]
    assert lines[5].index("+") == lines[3].index("(not)")
    assert 'You added "not" after "do". Say only the words of the sentence.' in lines


def test_the_focus_is_given_only_when_nothing_is_flagged():
    [line] = advice(result(focus=["AX", "AH", "TH"]))
    assert line.startswith("Next, work on ə, ʌ and θ.") and "about" in line
    assert without_ipa(line).startswith("Next, work on ax, ah and th.")
    assert "work on" not in " ".join(advice(result(focus=["TH"], wrong=[0])))


def test_a_guessed_word_is_marked_and_explained():
    guessed = result()
    guessed.words[2].guessed = True
    lines = printed(guessed)
    assert lines[5].index("????") == lines[3].index("like")
    assert "like: The sounds of this word are a guess, so it is not scored." in lines


def test_an_unsure_word_is_marked_and_explained():
    heard = result()
    heard.words[2].unsure, heard.done = True, False
    assert verdict(heard) == "Not done: 1 word hard to make out."
    assert "like: This word was hard to make out. You may have meant another." in advice(heard)
    assert ["~~~~"] in [line.split() for line in printed(heard)]
