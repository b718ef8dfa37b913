from importlib.resources import files

from pronounce.text import read_script
from pronounce.text.dictionary import look_up
from pronounce.text.heteronyms import is_heteronym
from pronounce.text.ipa import ipa

DECKS = {
    file.name: file.read_text(encoding="utf-8").splitlines()
    for file in files("pronounce.sentences").iterdir()
    if file.name.endswith(".txt")
}
SENTENCES = [line for lines in DECKS.values() for line in lines[2:]]


def test_decks_have_a_title_a_description_and_no_sentence_twice():
    for lines in DECKS.values():
        assert [line.startswith("# ") for line in lines[:3]] == [True, True, False]
    assert len(DECKS["everyday.txt"][2:]) == 40
    assert len(set(SENTENCES)) == len(SENTENCES) >= 400


def test_every_word_is_in_the_dictionary():
    words = {word.text.lower() for line in SENTENCES for word in read_script(line).words}
    assert [word for word in words if not look_up(word)] == []


def test_every_heteronym_is_read_rightly():
    found = {}
    for line in SENTENCES:
        words = read_script(line).words
        for at, word in enumerate(words):
            if is_heteronym(word.text.lower()) or word.text == "used":
                found[f"{words[at - 1].text} {word.text}"] = "".join(
                    "ˈ" * (syllable.stress == 1) + ipa(syllable.phones, syllable.stress)
                    for syllable in word.pronunciations[0].syllables
                )
    everyday = {"does": "ˈdʌz", "house": "ˈhaʊs", "houses": "ˈhaʊzɪz", "mouth": "ˈmaʊθ"}
    for pair in list(found):
        if (key := pair.split()[1].lower()) in everyday:
            assert found.pop(pair) == everyday[key]
    assert found == {
        "I read": "ˈrɛd",
        "Please read": "ˈrid",
        "I live": "ˈlɪv",
        "We live": "ˈlɪv",
        "kids live": "ˈlɪv",
        "The live": "ˈlaɪv",
        "there live": "ˈlaɪv",
        "Please close": "ˈkloʊz",
        "museum close": "ˈkloʊz",
        "hotel close": "ˈkloʊs",
        "I used": "ˈjust",
        "we used": "ˈjuzd",
        "a present": "ˈprɛzənt",
        "They present": "priˈzɛnt",
        "will present": "priˈzɛnt",
        "the record": "ˈrɛkɚd",
        "We record": "rəˈkɔrd",
        "to record": "rəˈkɔrd",
        "a permit": "ˈpɝmɪt",
        "don't permit": "pɚˈmɪt",
        "The desert": "ˈdɛzɚt",
        "a minute": "ˈmɪnət",
        "to lead": "ˈlid",
        "The project": "ˈprɑdʒɛkt",
        "good progress": "ˈprɑɡrɛs",
        "the contract": "ˈkɑntrækt",
    }
