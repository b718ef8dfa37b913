import pytest

from pronounce.config import Config, load_config
from pronounce.errors import InputError
from pronounce.paths import my_words_file
from pronounce.practice.decks import load_deck
from pronounce.scoring.coach import Coach
from pronounce.text import read_script
from pronounce.text.corrections import entry_name, possible_readings
from pronounce.text.my_words import load_my_words, save_my_word
from pronounce.text.notation import parse_pronunciation


@pytest.fixture
def file(tmp_path):
    return tmp_path / "my-words.txt"


def ways(word):
    return [" ".join(way.sounds) for way in word.pronunciations]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("SHOW-ming", "SH AW1 M IH0 NG"),
        ("shiv-AWN", "SH IH0 V AO1 N"),
        ("KAIR-uh-line", "K EH1 R AH0 L AY0 N"),
        ("gwahng JOH", "G W AA0 NG JH OW1"),
        ("YEE-fahn", "Y IY1 F AA0 N"),
        ("MY-kul", "M AY1 K AH0 L"),
        ("win", "W IH N"),
        ("/ʃɪˈvɔːn/", "SH IH0 V AO1 N"),
        ("ˈsɪərʃə", "S IH1 ER0 SH AH0"),
        ("/win/", "W IY N"),
        ("l ay1 v", "L AY1 V"),
        ("P ER M IH T", "P ER M IH T"),
    ],
)
def test_a_pronunciation_is_a_respelling_ipa_or_arpabet(typed, first):
    assert " ".join(parse_pronunciation(typed)[0]) == first


def test_an_entry_replaces_a_guess_and_covers_the_possessive(file):
    text = "Oyelaran met oyelaran's team"
    assert [word.guessed for word in read_script(text).words] == [True, False, True, False]
    save_my_word(file, "Oyelaran", "oh-yeh-LAH-rahn")
    name, _, possessive, _ = read_script(text, None, load_my_words(file)).words
    assert not name.guessed and not possessive.guessed
    assert ways(possessive)[0] == ways(name)[0] + " Z" == "OW0 Y EH0 L AA1 R AA0 N Z"


def test_saving_replaces_the_words_line_and_keeps_the_rest(file):
    file.write_bytes("# mine\r\nNiamh = NEE-am\r\nnot an entry\r\nC# = see SHARP".encode("utf-16"))
    save_my_word(file, "niamh", "neev")
    assert file.read_text() == "# mine\nnot an entry\nC# = see SHARP\nniamh = neev\n"
    with pytest.raises(InputError, match="ARPAbet"):
        save_my_word(file, "Niamh", "N EE V")
    save_my_word(file, "Niamh", None)
    assert "iamh" not in file.read_text()


def test_an_ignored_word_is_treated_as_a_guess(file):
    save_my_word(file, "rural", "ignore")
    (word,) = read_script("Rural", None, load_my_words(file)).words
    assert word.ignored and word.guessed and word.pronunciations


def test_a_correction_to_a_heteronym_holds_only_in_its_phrase(file):
    text = "We live where bands play live"
    assert {way.phones[1] for way in possible_readings(text, 5)} == {"IH", "AY"}
    save_my_word(file, entry_name(text, 5), "L AY1 V")
    words = read_script(text, None, load_my_words(file)).words
    assert (ways(words[1])[0], ways(words[5])) == ("L IH1 V", ["L AY1 V"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [("Niamh", "then ="), ("Niamh = N EE V", "'EE'"), ("a b = bee", "one word"), ("x = ʘa", "ʘ")],
)
def test_a_bad_line_is_named_by_its_number(file, line, cause):
    file.write_text(f"# mine\n\n{line}\n", encoding="utf-8")
    with pytest.raises(InputError, match=f"line 3: .*{cause}"):
        load_my_words(file)


def test_only_the_users_config_names_their_words():
    assert (Config().my_words, load_config().my_words) == (None, str(my_words_file()))


@pytest.mark.parametrize("phones", ["_ | T AH0 M AA1 T OW0", "tomato = tuh-MAH-toh"])
def test_one_word_can_be_given_alone(phones):
    either, tomato = read_script("either tomato", phones).words
    assert (len(ways(either)), ways(tomato)) == (2, ["T AH0 M AA1 T OW0"])


def test_phones_come_before_my_words_unless_they_give_way(file):
    save_my_word(file, "Lee", "lay")
    for phones, expected in [("Lee = lie", "L AY1"), ("Lee ?= lie", "L EY1")]:
        assert ways(read_script("Lee", phones, load_my_words(file)).words[0]) == [expected]
    with pytest.raises(InputError, match="no 'Leo'"):
        read_script("Lee", "Leo = lie")


def test_a_deck_carries_its_own_entries_and_the_learners_come_first(tmp_path, file):
    deck = tmp_path / "deck.txt"
    deck.write_text("# say: Niamh = neev\n# Names\n<b>Niamh</b> is here.\nSo am I.\n")
    loaded = load_deck(str(deck))
    named, plain = loaded.sentences
    assert (loaded.title, named.text, plain.phones) == ("Names", "Niamh is here.", None)
    assert ways(read_script(named.text, named.phones).words[0]) == ["N IY1 V"]
    save_my_word(file, "Niamh", "NEE-uv")
    mine = read_script(named.text, named.phones, load_my_words(file))
    assert ways(mine.words[0]) == ["N IY1 AH0 V"]
    deck.write_text("Hello.\n# say: Niamh = N EE V\n")
    with pytest.raises(InputError, match="line 2"):
        load_deck(str(deck))


def test_a_coach_with_the_config_follows_each_edit(file):
    coach = Coach(["dtw"], Config(my_words=str(file)))
    assert coach.read("Oyelaran").words[0].guessed
    save_my_word(file, "Oyelaran", "oh-yeh-LAH-rahn")
    assert not coach.read("Oyelaran").words[0].guessed
