"""A talk of two minutes and one of twenty: `python benchmarks/talk.py CORPUS`.

CORPUS is a folder with an `utterances.jsonl` of different sentences. They are joined into a talk,
with every tenth left unsaid. Times are CPU seconds. The model voices' readings are cached, so a
second run shows a talk that has been practised line by line.
"""

import json
import os
import resource
import sys
import tempfile
import textwrap
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from pronounce import Coach
from pronounce.audio.files import read_audio
from pronounce.audio.samples import SAMPLE_RATE
from pronounce.deck import Sentence
from pronounce.history.store import History
from pronounce.practice.recording import Recording
from pronounce.practice.take import Take
from pronounce.practice.talk_decks import deck_from_text
from pronounce.talks.following import Follower
from pronounce.talks.joining import join, score_piece

BLOCK = SAMPLE_RATE // 20
UNSAID_EVERY = 10


def talk_of(rows, corpus, minutes):
    lines, said, clips = [], [], []
    while sum(map(len, clips)) < minutes * 60 * SAMPLE_RATE:
        row = rows.pop()
        lines.append(Sentence(row["text"].capitalize().rstrip(".") + "."))
        said.append(len(lines) % UNSAID_EVERY != 5)
        clips += [read_audio(corpus / row["audio"])] if said[-1] else []
    return lines, said, np.concatenate(clips)


@contextmanager
def timed(step):
    start = time.process_time()
    yield
    print(f"  {step:24}{time.process_time() - start:7.2f} s", flush=True)


def rehearse(coach, lines, said, samples):
    def judge(line, heard):
        return coach.score(heard, line.text)

    with timed("paste to deck"):
        deck_from_text(textwrap.fill(" ".join(line.text for line in lines)))
    with timed("read its words"):
        scripts = [coach.read(line.text) for line in lines]
    with timed("follow, while spoken"):
        follower = Follower(coach, scripts)
        blocks = np.array_split(samples, len(samples) // BLOCK)
        pieces = [piece for block in blocks for piece in follower.hear(block)]
    with timed("score, while spoken"):
        readings = [score_piece(piece, lines, samples, judge) for piece in pieces]
    with timed("last key to report"):
        readings += [score_piece(piece, lines, samples, judge) for piece in follower.finish()]
        result = join(lines, scripts, readings, len(samples) / SAMPLE_RATE, coach.models)
    with timed("save"):
        History().save(Take(Sentence(result.text), Recording(samples, result), kind="run-through"))
    meant = np.repeat(said, [len(script.words) for script in scripts])
    found = np.array([word.status != "omitted" for word in result.words])
    print(f"  said and found: {found[meant].mean():.1%}; skipped: {1 - found[~meant].mean():.1%}")


def main(corpus):
    lines = (corpus / "utterances.jsonl").read_text(encoding="utf-8").splitlines()
    rows = list({row["text"]: row for row in map(json.loads, lines)}.values())
    coach = Coach()
    coach.score(coach.speak("Good morning."), "Good morning.")
    for minutes in (2, 20):
        lines, said, samples = talk_of(rows, corpus, minutes)
        print(f"{minutes} minutes, {sum(len(line.text.split()) for line in lines)} words")
        rehearse(coach, lines, said, samples)
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PRONOUNCE_DATA"] = scratch
        main(Path(sys.argv[1]))
