import pytest

from pronounce.practice.decks import load_deck
from pronounce.prosody.phrasing import joins, sentences
from pronounce.text import read_script
from pronounce.text.voice_symbols import voice_symbols


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("It is late. Are you tired? Why are you here?", "statement yes_no wh"),
        ("Good morning, how are you?", "wh"),
        ("Excuse me, isn’t this seat taken?", "yes_no"),
        ("Can you help me, please?", "yes_no"),
        ("When you arrive, can you call me?", "yes_no"),
        ("And in which city do you live?", "wh"),
        ("What's the time? How about you?", "wh wh"),
        ("You're leaving?", "yes_no"),
        ("Is it thirteen or thirty?", "choice"),
        ("Do you have any brothers or sisters?", "yes_no"),
        ("It's cold, isn't it?", "unknown"),
        ("What? Stop it!", "unknown unknown"),
        ("CAN YOU HELP ME", "unknown"),
        ("Is Dr. Lee here?", "yes_no"),
    ],
)
def test_the_kind_of_each_sentence(text, kinds):
    assert [sentence.kind for sentence in sentences(read_script(text).words)] == kinds.split()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Well, the dog ran and barked.", "free tight phrase loose phrase"),
        ("WELL THE DOG RAN AND BARKED", "unknown tight unknown unknown loose"),
        ("ship sheep ship", "free free"),
        ("A dog saw plan A fail.", "tight phrase phrase phrase phrase"),
    ],
)
def test_where_a_reader_may_stop(text, expected):
    assert joins(read_script(text).words) == expected.split()


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("I want the *red* one.", ["red"]),
        ("*Very big,* not *13*.", ["Very", "big", "13"]),
        ("It is *Ann*'s.", ["Ann's"]),
        ("Take 2*3 or 2 * 3 as a note* and a **bold** word.", []),
    ],
)
def test_stars_mark_the_words_in_focus(text, marked):
    assert [word.text for word in read_script(text).words if word.emphasised] == marked


def test_a_small_word_in_focus_is_said_in_full():
    plain, marked = ("".join(*voice_symbols(read_script(f"I {x} go."))) for x in ("can", "*can*"))
    assert ("kan" in plain, "kˈan" in marked) == (True, True)


def test_a_deck_keeps_its_marks(tmp_path):
    (tmp_path / "mine.txt").write_text("*She* paid.\n* The <b>*red*</b> one.\n")
    deck = load_deck(str(tmp_path / "mine.txt"))
    assert [sentence.text for sentence in deck.sentences] == ["*She* paid.", "The *red* one."]
