"""A tiny rated corpus in speechocean762's layout, marked by what the test learner really said."""

import json

from pronounce.audio.files import write_audio
from speech import say

TEXT = "SHE SAW THE BIG SHIP"
PHONES = "SH IY | S AO | DH AH | B IH G | SH IH P"
# From best to worst.
READINGS = [
    PHONES,
    "SH IY | S AO | DH AH | B IH G | S UW P",
    "S UW | S AO | DH AH | M AE G | S UW P",
]


def marks(reading):
    words = [
        {
            "text": text,
            "phones": expected.strip(),
            "phones-accuracy": [
                2.0 * (ours == theirs)
                for ours, theirs in zip(expected.split(), said.split(), strict=True)
            ],
        }
        for text, expected, said in zip(
            TEXT.split(), PHONES.split("|"), reading.split("|"), strict=True
        )
    ]
    total = 10 - sum(word["phones-accuracy"].count(0) for word in words)
    return dict.fromkeys(("total", "accuracy", "fluency", "prosodic"), total) | {"words": words}


def write_speechocean(root):
    """Speaker 0 reads perfectly, and speakers 1 and 2 worse and worse."""
    names = [str(number) for number in range(len(READINGS))]
    for folder in ("WAVE", "resource", "train", "test"):
        (root / folder).mkdir(parents=True)
    for name, reading in zip(names, READINGS, strict=True):
        write_audio(root / "WAVE" / f"{name}.wav", say(TEXT, reading))
    scores = dict(zip(names, map(marks, READINGS), strict=True))
    (root / "resource" / "scores.json").write_text(json.dumps(scores))
    tables = {
        "wav.scp": [f"WAVE/{name}.wav" for name in names],
        "text": [TEXT] * len(names),
        "utt2spk": names,
        "spk2age": ["7", "25", "30"],
        "spk2gender": ["f", "f", "m"],
    }
    for part in ("train", "test"):
        for file, values in tables.items():
            rows = zip(names, values, strict=True)
            (root / part / file).write_text("".join(f"{name}\t{value}\n" for name, value in rows))
    return root / "test"
