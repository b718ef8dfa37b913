import re
from pathlib import Path

import pytest

from pronounce.text import heteronym_list, read_script
from pronounce.text.heteronym_list import senses

HELD_OUT = Path(__file__).with_name("heteronyms_held_out.txt").read_text().splitlines()[2:]


def ways(text, at, phones=None):
    return [way.sounds for way in read_script(text, phones).words[at].pronunciations]


def test_every_listed_word_has_sounds_for_each_sense():
    listed = heteronym_list.STRESS_SHIFTS | heteronym_list.ATE_WORDS
    assert [key for key in sorted(listed) if not all(each.sounds for each in senses(key))] == []


def test_sentences_that_the_tagger_never_saw():
    first = accepted = 0
    for line in HELD_OUT:
        ((at, key, name),) = [
            (at, *found.groups())
            for at, word in enumerate(line.lower().split())
            if (found := re.match(r"(\w+)/(\w+)", word))
        ]
        (right,) = [sense.sounds for sense in senses(key) if sense.name == name]
        found = ways(re.sub(r"/\w+", "", line), at)
        first += found[0] in right
        accepted += right[0] in found
    assert first / len(HELD_OUT) >= 0.97
    assert accepted / len(HELD_OUT) >= 0.99


@pytest.mark.parametrize(
    ("text", "at", "only"),
    [("We had read it all.", 2, "R EH1 D"), ("Show me your permit.", 3, "P ER1 M IH2 T")],
)
def test_only_the_fitting_reading_is_accepted(text, at, only):
    assert ways(text, at) == [tuple(only.split())]


def test_both_are_accepted_where_nothing_decides():
    assert {way[1] for way in ways("I read books.", 1)} == {"IY1", "EH1"}
    assert {way[1] for way in ways("wind", 0)} == {"IH1", "AY1"}


def test_phones_without_digits_take_the_stress_that_fits():
    for text, stress in [("your permit", "ER1"), ("we permit", "ER0")]:
        assert [way[1] for way in ways(text, 1, "_ | P ER M IH T")] == [stress]
