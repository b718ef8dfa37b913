from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from commands import refusal, run
from pronounce.errors import InputError
from pronounce.practice import bookmark
from pronounce.practice.decks import Sentence, decks_folder, load_deck, typed_deck
from pronounce.practice.session import Session
from pronounce.practice.weak_sounds import sounds_in, weak_sounds_deck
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
        ('Hello. | "gone.mp4"', "line 1.*gone.mp4"),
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
    bookmark.Bookmark(session).save().result()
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


def test_the_drill_tells_schwa_from_the_vowel_of_cup():
    for sound, symbol in {"AX": "ə", "AH": "ʌ"}.items():
        deck = weak_sounds_deck([sound])
        assert deck.title == f"Weak sounds: {symbol}"
        assert all(sounds_in(sentence).count(sound) >= 2 for sentence in deck.sentences)
    assert sounds_in(Sentence("Above")) == ["AX", "B", "AH", "V"]


@pytest.mark.parametrize("name", ["clip.mp4", "clip.WMA", "my clip.caf", "clip.dss"])
@pytest.mark.parametrize(
    "line", ["Hi. | {}", 'Hi.|"{}"', "Hi. | “{}” ", "Hi. | '{}'", "Hi.\t|\t{}", "Hi.\t{}"]
)
def test_a_recordings_name_is_never_a_word_to_say(deck_from, tmp_path, name, line):
    (tmp_path / name).touch()
    assert deck_from(line.format(name)).sentences == (Sentence("Hi.", tmp_path / name),)


@pytest.mark.parametrize("gap", [" ", "\t"])
@pytest.mark.parametrize(
    "mark", ["o", "a.", "b)", "(1)", "(a)", "12.", "iv.", "IV)", "1.2.", "•", "·", "–", "\uf0b7"]
)
def test_list_marks_are_dropped(deck_from, mark, gap):
    assert deck_from(f"\t{mark}{gap}Sit down.").sentences == (Sentence("Sit down."),)


@pytest.mark.parametrize(
    "text",
    [
        "A. Smith is here.",
        "O Canada!",
        "1.5 litres.",
        "a cat",
        "(Quietly) go.",
        "-5 today.",
        "3 men",
    ],
)
def test_what_only_looks_like_a_list_mark_stays(deck_from, text):
    assert deck_from(text).sentences == (Sentence(text),)


@pytest.mark.parametrize(
    "marks", [("A. ", "B. "), ("I. ", "II. "), ("1\t", "2\t"), ("§\t", "C.\t")]
)
def test_other_marks_are_known_by_their_order_or_their_tab(deck_from, marks):
    deck = deck_from("{}Sit.\n{}Stand.".format(*marks))
    assert deck.sentences == (Sentence("Sit."), Sentence("Stand."))


@pytest.mark.parametrize(
    "line", ["Hi.\t你好。 | a.wav", "1.\tHi. | a.wav\t\t你好。\t", "Hi.\t你好。\ta.wav"]
)
def test_a_translation_follows_a_tab(deck_from, tmp_path, line):
    (tmp_path / "a.wav").touch()
    [sentence] = deck_from(line).sentences
    assert sentence == Sentence("Hi.", tmp_path / "a.wav", translation="你好。")


def test_a_tab_after_a_speakers_name_is_no_translation(deck_from):
    [sentence] = deck_from("Ann:\tHello.\tHola.").sentences
    assert sentence == Sentence("Ann: Hello.", translation="Hola.")


def test_a_translation_keeps_the_joiners_of_its_script(deck_from):
    [sentence] = deck_from("I\u200c go.\tمی\u200cروم").sentences
    assert sentence == Sentence("I go.", translation="می\u200cروم")
