from hypothesis import example, given, settings
from hypothesis import strategies as st

from pronounce.errors import InputError
from pronounce.text import read_script
from pronounce.text.phones import PHONES
from pronounce.text.reading import MAX_PRONUNCIATIONS
from pronounce.text.voice_symbols import voice_symbols

PIECES = [
    *("the", "read", "A", "I", "US", "Dr.", "St.", "No.", "May", "am", "million", "e.g.", "don't"),
    *("W", "x", "é", "ß", "½", "²", "٣", "İ", "🙂", "th", "s", "km", "0", "1", "7", "00", "15"),
    *("1999", "000", "[[", "]]"),
    *",.:-/$€%&+#°'’`\x00\u0301\u200b      ",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(max_size=12)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(TEXTS)
@example("9" * 80)
@example("x-" * 40)
def test_any_text_gives_a_sound_script_or_an_input_error(text):
    try:
        script = read_script(text)
    except InputError:
        return
    assert len(script.words) == sum(any(map(str.isalnum, run)) for run in text.split())
    for each in script.words:
        assert 1 <= len(each.pronunciations) <= MAX_PRONUNCIATIONS
        for way in each.pronunciations:
            assert way.syllables
            assert all(syllable.text and syllable.phones for syllable in way.syllables)
            assert set(way.phones) <= set(PHONES)
            assert len(way.also_accepted) == len(way.phones)
    assert all(voice_symbols(script))


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.text("abcdeilorstuxyÉ", min_size=1, max_size=12),
    st.lists(st.sampled_from(PHONES), min_size=1, max_size=10),
)
def test_any_given_phones_come_back_exactly_with_all_the_letters(text, phones):
    script = read_script(text, " ".join(phones))
    way = script.words[0].pronunciations[0]
    assert {each.phones for each in script.words[0].pronunciations} == {tuple(phones)}
    assert "".join(syllable.text for syllable in way.syllables) == text
    assert all(syllable.text and syllable.phones for syllable in way.syllables)
    assert voice_symbols(script)
