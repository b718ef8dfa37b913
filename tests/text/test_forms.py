import pytest

from pronounce.text import read_script


def phones(text):
    return [phone for word in read_script(text).words for phone in word.pronunciations[0].phones]


def loosely(text):
    """Small words are weak in a sentence and full within a figure."""
    return [
        "vowel" if phone in ("AH", "IH", "AE", "UW", "AO", "EY") else phone
        for phone in phones(text)
    ]


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("since World War II", "since world war two"),
        ("Part I is short", "part one is short"),
        ("After the war I moved", "after the war eye moved"),
        ("I told Charles I was late", "I told Charles eye was late"),
        ("Queen Elizabeth I ruled", "queen Elizabeth the first ruled"),
        ("Louis XVI's head", "Louis the sixteenth's head"),
        ("see section xii", "see section twelve"),
        ("Super Bowl LVII", "super bowl fifty seven"),
        ("Malcolm X took vitamin C", "Malcolm ex took vitamin see"),
        ("an IV drip", "an eye vee drip"),
        ("OpenAI", "open a. eye"),
        ("watchOS", "watch oh s."),
        ("two APIs", "two a. pee eyes"),
        ("the GPU's fan", "the gee pee ewes fan"),
        ("eBook", "e. book"),
        ("a pdf", "a pee dee f."),
        ("H2O", "h. two oh"),
        ("R&D", "r. and dee"),
        ("MP3s", "em pee threes"),
        ("COVID-19", "covid nineteen"),
        ("F# and C++", "f. sharp and see plus plus"),
        ("120 ms", "one hundred twenty milliseconds"),
        ("1kg", "one kilogram"),
        ("two tbsp", "two tablespoons"),
        ("70 °F", "seventy degrees fahrenheit"),
        ("3m³", "three cubic meters"),
        ("9 m/s", "nine meters per second"),
        ("2.4GHz", "two point four gigahertz"),
        ("5G and 500 g", "five gee and five hundred grams"),
        ("5 in total", "five in total"),
        ("a 10-km run", "a ten kilometer run"),
        ("$8/mo", "eight dollars per month"),
        ("4x4", "four by four"),
        ("6′2″", "six foot two"),
        ("Tue–Sat", "tuesday to saturday"),
        ("8am-6pm", "eight a.m. to six p.m."),
        ("$5-10", "five to ten dollars"),
        ("7.45 pm", "seven forty five p.m."),
        ("1999-12-31", "december thirty first nineteen ninety nine"),
        ("25/12/2020", "december twenty fifth twenty twenty"),
        ("on 4 July", "on the fourth of july"),
        ("Fig. 2 on p. 9", "figure two on page nine"),
        ("3.11.2", "three point eleven point two"),
        ("x²", "ex squared"),
        ("the 'thin' one", "the thin one"),
        ("re-cover", "ree cover"),
        ("She {{c2::has::verb}} <b>t</b>wo<br>cats&nbsp;now", "she has two cats now"),
        ("See [the guide](https://example.com/a_b) **un**aided", "see the guide unaided"),
        ("Hello [sound:hello.mp3]", "hello"),
    ],
)
def test_a_typed_form_sounds_like_its_words(typed, plain):
    assert loosely(typed) == loosely(plain)


@pytest.mark.parametrize(
    ("text", "usual"),
    [
        ("singin'", "S IH NG IH N"),
        ("nothin’", "N AH TH IH N"),
        ("'em", "AH M"),
        ("rosé", "R OW Z EY"),
        ("exposés", "EH K S P OW Z EY Z"),
        ("résumé", "R EH Z AH M EY"),
        ("Zhiqiang", "JH IY CH AA NG"),
    ],
)
def test_a_mark_or_a_foreign_spelling_changes_the_word(text, usual):
    assert " ".join(phones(text)) == usual


def test_comparisons_are_not_taken_for_tags():
    assert len(read_script("if a<b and c>d").words) == 4


def test_only_a_word_that_no_source_vouches_for_is_a_guess():
    words = read_script("Okonjo's vloggers retweeted 3 APIs").words
    assert [word.guessed for word in words] == [True, False, False, False, False]
    assert len(words[0].pronunciations) > 1
