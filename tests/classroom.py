"""The recordings and manifests that the docs' samples and the commands' tests start from."""

import json
from functools import cache

from pronounce.audio.files import write_audio
from speech import say

SENTENCE = "This was easy for us."
READINGS = {"ann": SENTENCE, "bo": "This was busy for us."}

_spoken = cache(say)


def furnish(folder):
    (folder / "class").mkdir()
    for name in ("take", "model"):
        write_audio(folder / f"{name}.wav", _spoken(SENTENCE))
    rows = []
    for student, reading in READINGS.items():
        write_audio(folder / "class" / f"{student}.wav", _spoken(reading))
        rows.append({"audio": f"class/{student}.wav", "text": SENTENCE, "student": student})
    (folder / "manifest.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    table = [rows[0].keys(), *(row.values() for row in rows)]
    (folder / "manifest.csv").write_text("".join(",".join(cells) + "\n" for cells in table))
