from pronounce.text import MAX_WORDS, read_script
from pronounce.text.voice_symbols import MAX_SYMBOLS, voice_symbols


def symbols(text, phones=None):
    return ["".join(sentence) for sentence in voice_symbols(read_script(text, phones))]


def test_the_voices_get_one_list_a_sentence_with_small_words_unstressed():
    assert symbols("Dr. Lee was here. Is it easy, then?") == [
        "dˈɒktə lˈiː wɒz hˈiə.",
        "ɪz ɪt ˈiːzi, ðˈɛn?",
    ]
    assert symbols("is") == ["ˈɪz."]


def test_the_voices_are_never_left_to_guess_at_an_r():
    for without, with_r in [("caught", "court"), ("spa", "spar"), ("tuna", "tuner")]:
        assert symbols(without) != symbols(with_r)


def test_the_voices_follow_given_phones():
    assert symbols("was think", "W IY Z | S IH NG K") == ["wiːz sˈɪŋk."]


def test_an_endless_sentence_is_split_for_the_voices():
    pieces = symbols("seven " * MAX_WORDS)
    assert max(map(len, pieces)) <= MAX_SYMBOLS
    assert " ".join(pieces).count("sˈɛvən") == MAX_WORDS
