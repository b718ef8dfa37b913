from pronounce.text.ipa import ipa
from pronounce.text.phones import PHONES
from pronounce.wording.tips import tip


def test_ipa_follows_the_stress():
    assert [ipa(["AH", "S"], 1), ipa(["W", "AH", "Z"]), ipa(["F", "ER"])] == ["ʌs", "wəz", "fɚ"]
    assert ipa(["AW", "ER"], 1) == "aʊɚ"
    assert len({ipa([phone], 1) for phone in PHONES}) == len(PHONES)


def test_a_tip_says_what_was_heard_and_what_to_do():
    assert tip("DH", "Z") == "ð sounded like z. Put the tip of your tongue between your teeth."
    assert tip("S", None, dropped=True).startswith("s was missing.")
    assert tip("K", "K", added="UW") == "An extra u came after k. Add no vowel after it."
    assert tip("R", "R") == tip("R", None)
    assert tip("V", "W") != tip("V", "B")


def test_every_phone_has_its_own_advice():
    assert len({tip(phone, None, stress=1).partition(". ")[2] for phone in PHONES}) == len(PHONES)


def test_every_tip_fits_one_line():
    for expected in PHONES:
        for heard in (None, *PHONES):
            assert len(tip(expected, heard, stress=1)) <= 76
