"""Importing and free speech, at the usual size and ten times it.

    python benchmarks/material.py CORPUS [MINUTES]

CORPUS is a folder with an `utterances.jsonl` of native speech. Its recordings are joined into a
show of MINUTES (by default 3), with subtitles that are up to a second out.
"""

import json
import os
import random
import resource
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

import av
import numpy as np
import pysubs2

from pronounce import Coach
from pronounce.audio.files import read_audio
from pronounce.audio.samples import SAMPLE_RATE
from pronounce.importing import import_media


def speech(corpus, seconds):
    """Recordings, each with its text and its start, until the time is filled."""
    rows = (corpus / "utterances.jsonl").read_text(encoding="utf-8").splitlines()
    at = 0
    for row in cycle(map(json.loads, rows)):
        if at >= seconds:
            return
        samples = read_audio(corpus / row["audio"])
        yield samples, row["text"].capitalize().rstrip(".") + ".", at
        at += len(samples) / SAMPLE_RATE


def write_show(path, corpus, seconds):
    subtitles, chance = pysubs2.SSAFile(), random.Random(0)
    with av.open(path, "w") as container:
        stream = container.add_stream("aac", SAMPLE_RATE, layout="mono")
        for samples, text, start in speech(corpus, seconds):
            frame = av.AudioFrame.from_ndarray(samples[None], format="fltp", layout="mono")
            frame.sample_rate = SAMPLE_RATE
            container.mux(stream.encode(frame))
            shown = max(round(1000 * (start + chance.uniform(-1, 1))), 0)
            subtitles.append(pysubs2.SSAEvent(shown, shown + len(samples) // 16, text))
        container.mux(stream.encode(None))
    return subtitles


def timed(work):
    wall, cpu = time.perf_counter(), time.process_time()
    outcome = work()
    return outcome, time.perf_counter() - wall, time.process_time() - cpu


def time_import(coach, show, seconds, label):
    deck, wall, cpu = timed(lambda: import_media(show, name=label, load_coach=lambda: coach))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"import, {label}: {seconds / wall:.0f} times real time, {cpu:.1f} s of CPU,"
        f" {peak:.0f} MB at the peak; {deck.kept} kept, {deck.left_out} left out"
    )


def time_free_speech(coach, corpus, seconds):
    samples = np.concatenate([part for part, *_ in speech(corpus, seconds)])
    result, wall, cpu = timed(lambda: coach.score_free(samples[: seconds * SAMPLE_RATE]))
    print(f"free speech, {seconds} s: {wall:.2f} s, {cpu:.2f} s of CPU, {len(result.words)} words")


def main(corpus, minutes):
    coach = Coach()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PRONOUNCE_DATA"] = scratch
        for size in (minutes, 10 * minutes):
            show = Path(scratch, f"{size:g}.m4a")
            write_show(show, corpus, 60 * size).save(show.with_suffix(".srt"))
            time_import(coach, show, 60 * size, f"{size:g} minutes with subtitles")
        coach.score_free(coach.speak("This loads the decoder."))
        for seconds in (10, 100):
            time_free_speech(coach, corpus, seconds)
        show = Path(scratch, f"{minutes:g}.m4a")
        show.with_suffix(".srt").unlink()
        time_import(coach, show, 60 * minutes, f"{minutes:g} minutes without")


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]) if sys.argv[2:] else 3)
