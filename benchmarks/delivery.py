"""The figures of docs/delivery.md.

    python benchmarks/delivery.py CORPUS [COUNT]   the pitch tracker against Praat, and the remarks
    python benchmarks/delivery.py                  how the model voices end the shipped decks

CORPUS is a folder with an `utterances.jsonl`.
"""

import json
import random
import sys
import time
from collections import Counter
from importlib.resources import files
from pathlib import Path

import numpy as np
import parselmouth

from pronounce import Coach
from pronounce.audio.pitch import hertz
from pronounce.audio.samples import FRAME_SAMPLES, FRAME_SECONDS, SAMPLE_RATE
from pronounce.config import MODEL_VOICES
from pronounce.prosody.melody import ending
from pronounce.prosody.shaping import plan

GROSS_SEMITONES = 3


def praat_hertz(samples):
    """In two passes, the second within the range that the first found."""
    sound = parselmouth.Sound(samples.astype(float), SAMPLE_RATE)
    rough = sound.to_pitch_ac(0.01, 60, pitch_ceiling=600).selected_array["frequency"]
    low, high = np.percentile(rough[rough > 0], [25, 75])
    pitch = sound.to_pitch_ac(0.01, max(50, 0.65 * low), pitch_ceiling=2.2 * high)
    times = (np.arange(len(samples) // FRAME_SAMPLES) + 0.5) * FRAME_SECONDS
    return np.array([pitch.get_value_at_time(at) for at in times])


def corpus(coach, folder, count):
    rows = [*map(json.loads, (folder / "utterances.jsonl").read_text("utf-8").splitlines())]
    rows = random.Random(0).sample(rows, min(count, len(rows)))
    ours, theirs, remarks, seconds = [], [], Counter(), 0.0
    for row in rows:
        attempt = coach.attempt(folder / row["audio"], row["text"])
        kinds = {remark.kind for remark in coach.judge(attempt).remarks}
        remarks.update(kinds | {"any"} if kinds else ())
        started = time.thread_time()
        ours.append(hertz(attempt.samples))
        seconds += time.thread_time() - started
        theirs.append(praat_hertz(attempt.samples))
    ours, theirs = np.concatenate(ours), np.concatenate(theirs)
    apart = np.abs(12 * np.log2(ours / theirs))[~np.isnan(ours + theirs)]
    print(f"over {GROSS_SEMITONES} semitones from Praat: {np.mean(apart > GROSS_SEMITONES):.1%}")
    print(f"median difference: {np.median(apart):.2f} semitones")
    print(f"of Praat's voiced frames, found: {len(apart) / np.isfinite(theirs).sum():.1%}")
    print(f"time for 3 s: {3000 * seconds / (len(ours) * FRAME_SECONDS):.2f} ms")
    for kind, found in remarks.most_common():
        print(f"{kind}: {found / len(rows):.1%}")


def decks(coach):
    lines = [
        line
        for deck in files("pronounce.sentences").iterdir()
        if deck.name.endswith(".txt")
        for line in deck.read_text("utf-8").splitlines()[2:]
    ]
    for voice in MODEL_VOICES:
        tally = Counter()
        for line in lines:
            attempt = coach.attempt(coach.speak(line, voice=voice), line)
            last = plan(attempt.script.words)[-1]
            tally[f"should {last.tune}, heard {ending(attempt.utterance, last.words)}"] += 1
            for lapse in attempt.manner.lapses:
                print(f"{voice}: {lapse.kind}: {line}")
        print(voice, dict(sorted(tally.items())))


if __name__ == "__main__":
    if len(sys.argv) > 1:
        corpus(Coach(["rater"]), Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 100)
    else:
        decks(Coach(["rater"]))
