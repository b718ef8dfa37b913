"""The aligner alone, on posteriorgrams written out phone by phone."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from pronounce.acoustics.alignment import FILLER, align
from pronounce.acoustics.posteriorgram import COLUMNS, SILENCE, Hearing
from pronounce.text import read_script

WORDS = ["she", "found", "big", "yellow", "fish", "today", "jump", "crazy"]


def hearing(phones, frames=4):
    columns = [COLUMNS.get(phone, SILENCE) for phone in phones.split()]
    certain = np.eye(SILENCE + 1, dtype=np.float32)[np.repeat(columns, frames)]
    return Hearing(certain * 0.996 + 1e-4)


def phones_of(words):
    return " ".join(
        p for word in words for p in read_script(word).words[0].pronunciations[0].phones
    )


def words_read(found):
    return sorted({phone.word for phone in found.phones if phone.read})


def test_each_phone_gets_its_own_frames():
    found = align(read_script("big fish"), hearing("_ B IH G _ _ F IH SH _"))
    assert [(p.start, p.end) for p in found.phones] == [
        *[(4, 8), (8, 12), (12, 16)],
        *[(24, 28), (28, 32), (32, 36)],
    ]


def test_the_pronunciation_that_was_said_is_chosen():
    for phones in ("IY DH ER", "AY DH ER"):
        (chosen,) = align(read_script("either"), hearing(phones)).pronunciations
        assert " ".join(chosen.phones) == phones


def test_a_false_start_is_left_over_as_filler():
    found = align(read_script("big fish"), hearing("B IH G F _ B IH G F IH SH"))
    assert words_read(found) == [0, 1]
    assert all(phone.end - phone.start == 4 for phone in found.phones)
    assert (found.columns == FILLER).sum() >= 16


def test_another_word_in_a_words_place_is_an_attempt_at_it():
    found = align(read_script("she found big fish"), hearing("SH IY M AO R OW L AA B IH G F IH SH"))
    assert words_read(found) == [0, 1, 2, 3]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.permutations(WORDS), st.sets(st.integers(0, len(WORDS) - 1), min_size=4))
def test_exactly_the_skipped_words_are_omitted(words, said):
    heard = hearing(phones_of(words[number] for number in sorted(said)))
    assert words_read(align(read_script(" ".join(words)), heard)) == sorted(said)


def test_the_beam_finds_the_best_path_through_a_long_text():
    chance = np.random.default_rng(0)
    words = chance.choice(WORDS, 600).tolist()
    heard = hearing(phones_of(words[:200] + words[230:500]))
    found = align(read_script(" ".join(words)), heard)
    assert len(words_read(found)) == 470
    assert np.array_equal(found.columns, heard.phones.argmax(1))
