from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from commands import refusal, run
from pronounce.errors import InputError
from pronounce.practice import bookmark
from pronounce.practice.decks import Sentence, decks_folder, load_deck, typed_deck
from pronounce.practice.session import Session
from pronounce.practice.weak_sounds import weak_sounds_deck
from pronounce.text import read_script

CLEAN = "# Café\n# Ordering.\nA coffee, please.\nThat is all.\n"


@pytest.fixture
def deck_from(tmp_path):
    def load(content):
        path = tmp_path / "my deck.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_deck(str(path))

    return load


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r").replace("é", "e\u0301"),
        "\n# Café\n#Ordering.\n\n  A\u00a0coffee,\tplease.\u200b \n---\n# a note\nThat is all.",
        "# Café\n# Ordering.\n1. A coffee, please.\n- That is all.\n",
    ],
)
def test_a_deck_reads_the_same_however_it_was_saved(deck_from, saved):
    deck = deck_from(saved)
    assert (deck.title, deck.description) == ("Café", "Ordering.")
    assert deck.sentences == (Sentence("A coffee, please."), Sentence("That is all."))


def test_any_text_file_is_a_deck(deck_from):
    deck = deck_from("Yes | no\n#1 is mine.\n")
    assert deck.title == "my deck"
    assert [sentence.text for sentence in deck.sentences] == ["Yes | no", "#1 is mine."]


def test_a_teachers_recording_is_found_beside_the_deck(deck_from, tmp_path):
    (tmp_path / "ms lee").mkdir()
    (tmp_path / "ms lee" / "one.M4A").touch()
    deck = deck_from("Hello there. | ms lee\\one.M4A\n")
    assert deck.sentences == (Sentence("Hello there.", tmp_path / "ms lee" / "one.M4A"),)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Hi.\nHello. | gone.wav", "line 2.*gone.wav"),
        ("# Title\n\n", "no sentences"),
        (b"caf\xe9", "UTF-8"),
        pytest.param("Hi.\n" + "word " * 1001, "line 2.*1,000 words", id="too long"),
    ],
)
def test_a_bad_deck_names_its_fault(deck_from, content, cause):
    with pytest.raises(InputError, match=cause):
        deck_from(content)


@settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.binary() | st.text() | st.text("ab #|.\n\x1b1)").map("{}.wav".format))
def test_any_bytes_give_safe_sentences_or_a_plain_error(deck_from, content):
    with suppress(InputError):
        for sentence in deck_from(content).sentences:
            assert any(map(str.isalnum, sentence.text))
            assert not {"\x1b", "\n", "\0"} & set(sentence.text)


def test_typed_text_must_have_a_word():
    with pytest.raises(InputError, match="no words"):
        typed_deck(" ?! ")


def test_decks_lists_the_default_first_and_the_learners_own():
    decks_folder().mkdir(parents=True)
    (decks_folder() / "mine.txt").write_text(CLEAN, encoding="utf-8")
    listed = [line.split() for line in run("decks").out.splitlines()]
    assert listed[0][0] == "everyday"
    assert listed[-1] == ["mine", "2", "Café"]


def test_an_unknown_deck_is_refused_before_the_screen_opens():
    assert "no deck or file called nonesuch" in refusal("practice", "nonesuch")


def test_the_next_sitting_starts_where_this_one_ended(deck_from, tmp_path):
    session = Session(load_deck("travel"))
    session.step(4)
    session.open(deck_from(CLEAN))
    session.step(1)
    session.open(typed_deck("A sentence in passing."))
    bookmark.remember(session)
    assert bookmark.resume().exercise.sentence.text == "That is all."
    (tmp_path / "my deck.txt").unlink()
    assert (bookmark.resume().deck.source, bookmark.resume().position) == ("travel", 4)


def test_the_drill_is_rich_in_the_weak_sounds():
    deck = weak_sounds_deck(["TH", "V"])
    assert len(deck.sentences) >= 6
    for sentence in deck.sentences:
        phones = [
            p for word in read_script(sentence.text).words for p in word.pronunciations[0].phones
        ]
        assert phones.count("TH") + phones.count("V") >= 2
