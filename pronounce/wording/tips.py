"""One line on what went wrong with a sound, and what to do with the mouth."""

from pronounce.text.ipa import ipa
from pronounce.text.phones import VOWELS

_HOW = {
    "AA": "Drop your jaw and relax your lips, as in 'father'.",
    "AE": "Open wide, tongue low and forward, as in 'cat'.",
    "AH": "Keep it short, with a relaxed mouth, as in 'cup'.",
    "AO": "Drop your jaw and round your lips a little: 'law'.",
    "AW": "Start wide open, then round your lips, as in 'now'.",
    "AY": "Start wide open, then glide to a smile, as in 'my'.",
    "EH": "Half open your mouth and keep it short, as in 'bed'.",
    "ER": "Pull your tongue back, touching nothing, as in 'her'.",
    "EY": "Start half open and glide to a smile, as in 'day'.",
    "IH": "Relax your tongue and keep it short, as in 'sit'.",
    "IY": "Smile, raise your tongue and hold it, as in 'see'.",
    "OW": "Round your lips more as you say it, as in 'go'.",
    "OY": "Start with round lips, then smile, as in 'boy'.",
    "UH": "Round your lips loosely and keep it short: 'book'.",
    "UW": "Push your lips into a small circle, as in 'food'.",
    "B": "Close both lips and open them with your voice on.",
    "CH": "Stop the air as for t, then let it out as 'sh'.",
    "D": "Tap the ridge behind your top teeth, voice on.",
    "DH": "Put the tip of your tongue between your teeth.",
    "F": "Rest your top teeth on your lower lip and blow.",
    "G": "Lift the back of your tongue and release, voice on.",
    "HH": "Breathe out gently, as if fogging a mirror.",
    "JH": "Stop the air as for d, then let it buzz, as in 'job'.",
    "K": "Lift the back of your tongue and release a puff.",
    "L": "Press your tongue tip behind your top teeth.",
    "M": "Close your lips and hum.",
    "N": "Put your tongue tip behind your top teeth and hum.",
    "NG": "Lift the back of your tongue and hum, as in 'sing'.",
    "P": "Close both lips and open them with a puff of air.",
    "R": "Pull your tongue back without touching the roof.",
    "S": "Hiss with your tongue tip just behind your teeth.",
    "SH": "Round your lips and draw your tongue back: 'shh'.",
    "T": "Tap the ridge behind your top teeth, with no voice.",
    "TH": "Put your tongue between your teeth and blow.",
    "V": "Rest your top teeth on your lower lip and buzz.",
    "W": "Round your lips tightly, then open them.",
    "Y": "Start from 'ee' and glide into the vowel, as in 'yes'.",
    "Z": "Say s with your voice on, so that it buzzes.",
    "ZH": "Say 'sh' with your voice on, as in 'measure'.",
}
_SCHWA = "Make it short and weak, like the a in 'about'."

_VOICED = {"P": "B", "T": "D", "K": "G", "F": "V", "TH": "DH", "S": "Z", "SH": "ZH", "CH": "JH"}
# By the sound expected and the sound heard.
_CONFUSIONS = {
    **dict.fromkeys(_VOICED.items(), "Turn your voice off: use only air."),
    **{pair[::-1]: "Turn your voice on: feel your throat buzz." for pair in _VOICED.items()},
    ("P", "B"): "Turn your voice off and add a puff of air.",
    ("P", "F"): "Close both lips fully, then let the air pop.",
    ("B", "V"): "Close both lips fully; keep your teeth off them.",
    ("F", "P"): "Keep your lips apart: top teeth on lower lip, and blow.",
    ("F", "HH"): "Touch your top teeth to your lower lip as you blow.",
    ("HH", "F"): "Keep your lips out of it: just breathe out.",
    ("V", "B"): "Keep your lips apart: top teeth on lower lip, and buzz.",
    ("V", "W"): "Don't round your lips: touch teeth to lower lip.",
    ("W", "V"): "Round your lips and keep your teeth off them.",
    ("TH", "S"): "Move your tongue forward, between your teeth.",
    ("TH", "T"): "Don't stop the air: blow it over your tongue tip.",
    ("TH", "F"): "Use your tongue, not your lip, against your teeth.",
    ("DH", "D"): "Put your tongue between your teeth; let the air flow.",
    ("S", "TH"): "Keep your tongue behind your teeth.",
    ("S", "SH"): "Spread your lips and move your tongue tip forward.",
    ("SH", "CH"): "Let the air flow from the start, with no t before it.",
    ("CH", "SH"): "Start with a t: stop the air, then let it go.",
    ("Z", "JH"): "Don't touch the roof: keep a steady buzz.",
    ("JH", "Y"): "Start with a d: press your tongue to the roof.",
    ("Y", "JH"): "Don't touch the roof: glide from 'ee'.",
    ("R", "L"): "Keep your tongue tip off the roof; pull it back.",
    ("R", "W"): "Use your tongue more than your lips: pull it back.",
    ("R", "D"): "Don't tap or roll it: your tongue touches nothing.",
    ("L", "R"): "Touch your tongue tip to the ridge behind your teeth.",
    ("L", "N"): "Let the air out past your tongue, not your nose.",
    ("N", "L"): "Block your mouth with your tongue, and hum.",
    ("N", "NG"): "Use the tip of your tongue, not the back.",
    ("NG", "N"): "Keep your tongue tip down and lift the back.",
    ("M", "N"): "Close your lips all the way.",
    ("IH", "IY"): "Don't smile: relax and shorten it, as in 'ship'.",
    ("IY", "IH"): "Smile and make it longer, as in 'sheep'.",
    ("AE", "EH"): "Drop your jaw further: 'bad', not 'bed'.",
    ("EH", "AE"): "Close your jaw a little: 'bed', not 'bad'.",
    ("AE", "AA"): "Push your tongue forward: 'cat', not 'cot'.",
    ("AH", "AA"): "Open less and keep it short: 'cup', not 'cop'.",
    ("EY", "EH"): "Glide on toward 'ee': 'late', not 'let'.",
    ("EH", "EY"): "Keep your jaw still: 'let', not 'late'.",
    ("UH", "UW"): "Loosen your lips and shorten it: 'full', not 'fool'.",
    ("UW", "UH"): "Tighten your lips and hold it: 'fool', not 'full'.",
    ("OW", "AO"): "Close your lips as you go: 'low', not 'law'.",
    ("ER", "AH"): "Keep the r: pull your tongue back through the vowel.",
}


def how_to_say(phone: str, stress: int) -> str:
    return _SCHWA if phone == "AH" and not stress else _HOW[phone]


def tip(
    expected: str,
    heard: str | None,
    *,
    stress: int = 0,
    dropped: bool = False,
    added: str | None = None,
) -> str:
    """`heard` is None, or `expected` itself, for a sound that was merely unclear."""
    sound = ipa([expected], stress)
    how = how_to_say(expected, stress)
    if dropped:
        return f"{sound} was missing. {how}"
    if heard and heard != expected:
        if how != _SCHWA:
            how = _CONFUSIONS.get((expected, heard), how)
        return f"{sound} sounded like {ipa([heard], stress)}. {how}"
    if added:
        fix = "Add no vowel after it." if added in VOWELS else "Leave it out."
        return f"An extra {ipa([added])} came after {sound}. {fix}"
    return f"{sound} was unclear. {how}"
