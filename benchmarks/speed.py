"""Measure every speed and size in docs/speed.md: python benchmarks/speed.py CORPUS [PART ...]

CORPUS is a folder that `pronounce evaluate` reads. Each figure is a ratio of two things measured
in this run, with all three scorers on.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import librosa
import numpy as np
import screen
import torch
import transformers

from pronounce import Coach
from pronounce.audio.files import read_audio, write_audio
from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.evaluation.corpus import Utterance, read_corpus
from pronounce_dtw.scorer import DtwScorer
from pronounce_dtw.sparse import compact
from pronounce_dtw.warp import warp

BATCH = 100
Row = tuple[str, str, str]
"""What was measured, the ratio, and the figures behind it."""


def timed(work: Callable[[], object], repeats: int = 1) -> float:
    """The median time, in seconds."""
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def pronounce(*arguments: object) -> None:
    subprocess.run(["pronounce", *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def peak_gigabytes(*arguments: object) -> float:
    """Measured from a small parent: a child's peak starts at its parent's."""
    probe = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = subprocess.check_output([sys.executable, "-c", probe, "pronounce", *map(str, arguments)])
    return int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e9


@dataclass
class Bench:
    utterances: Sequence[Utterance]
    scratch: Path

    @cached_property
    def coach(self) -> Coach:
        return Coach()

    @cached_property
    def importing_torch(self) -> float:
        return timed(lambda: subprocess.run([sys.executable, "-c", "import torch"], check=True), 5)

    @cached_property
    def wav2vec2(self) -> torch.nn.Module:
        transformers.logging.set_verbosity_error()
        model = transformers.Wav2Vec2ForCTC.from_pretrained("facebook/wav2vec2-base-960h").eval()
        model(torch.zeros(1, SAMPLE_RATE))
        return model

    def baseline(self, clips: Sequence[Samples], repeats: int = 1) -> float:
        model = self.wav2vec2
        return timed(lambda: [model(torch.from_numpy(clip)[None]) for clip in clips], repeats)

    def reading(self, seconds: int) -> tuple[Samples, str, Path]:
        """Recordings joined into one of nearly this length, with its text and its file."""
        clips, texts = [], []
        for utterance in self.utterances:
            clip = read_audio(utterance.audio)
            if sum(map(len, [*clips, clip])) <= seconds * SAMPLE_RATE:
                clips.append(clip)
                texts.append(f"{utterance.text}.")
        file = self.scratch / f"{seconds}.wav"
        write_audio(file, samples := np.concatenate(clips))
        return samples, " ".join(texts), file

    def batch(self) -> Iterator[Row]:
        rows = [json.dumps({"audio": u.audio, "text": u.text}) for u in self.utterances]
        (first := self.scratch / "first.jsonl").write_text(rows[0])
        (whole := self.scratch / "whole.jsonl").write_text("\n".join(rows))
        pronounce("batch", first)
        start_up = timed(lambda: pronounce("batch", first), 3)
        new = timed(lambda: pronounce("batch", whole)) - start_up
        cached = timed(lambda: pronounce("batch", whole), 3) - start_up
        bare = self.baseline([read_audio(u.audio) for u in self.utterances[1:]])
        for name, seconds in (("model audio cached", cached), ("every sentence new", new)):
            yield (
                f"`batch`, {name}",
                f"{bare / seconds:.1f}× faster",
                f"{seconds:.1f} s, {bare:.1f} s",
            )

    def screen(self) -> Iterator[Row]:
        for length in (4, 15):
            samples, text, _ = self.reading(length)
            bare = self.baseline([samples], 3)
            # A learner who stops by key does so as the last word ends.
            for how, by_key in (("stops on silence", False), ("stopped by key", True)):
                wait = statistics.median(screen.feedback(samples, text, by_key) for _ in range(3))
                figures = f"{wait * 1000:.0f} ms, {bare * 1000:.0f} ms"
                yield (
                    f"screen, first take of {length} s, {how}",
                    f"{bare / wait:.1f}× faster",
                    figures,
                )
        full, empty = screen.history_screens(20_000), screen.history_screens(0)
        figures = f"{full * 1000:.0f} ms, {empty * 1000:.0f} ms"
        yield "history and progress, 20,000 takes against none", f"{full / empty:.2f}×", figures

    def start(self) -> Iterator[Row]:
        _, text, file = self.reading(4)
        pronounce("score", file, "--text", text)
        novel = (f"{text} {word}" for word in ("Yes.", "No.", "Well."))
        waits = {
            "`score` from a cold process": timed(
                lambda: pronounce("score", file, "--text", text), 5
            ),
            "the same, sentence new": timed(
                lambda: pronounce("score", file, "--text", next(novel)), 3
            ),
            "`--help`": timed(lambda: pronounce("--help"), 5),
            "the screen's first paint": statistics.median(screen.first_paint() for _ in range(5)),
        }
        for name, wait in waits.items():
            ratio = f"{wait / self.importing_torch:.2f}× `import torch`"
            yield name, ratio, f"{wait:.2f} s, {self.importing_torch:.2f} s"

    def dtw(self) -> Iterator[Row]:
        samples, text, _ = self.reading(4)
        attempt, settings = self.coach.attempt(samples, text), DtwScorer.Settings()
        take, model = (
            np.concatenate(list(speech.posteriorgram.states(speech.posteriorgram.spoken)))
            for speech in (attempt, attempt.references[0])
        )
        sparse_take, sparse_model = (compact([d], settings.classes) for d in (take, model))

        def dense() -> object:
            overlap = np.maximum(np.sqrt(take) @ np.sqrt(model).T, settings.epsilon)
            return librosa.sequence.dtw(C=-np.log(overlap))

        slow = timed(dense, 31)
        quick = timed(lambda: warp(sparse_take, sparse_model, settings.epsilon), 301)
        figures = f"{quick * 1000:.2f} ms, {slow * 1000:.2f} ms"
        yield "sparse DTW against dense product and librosa", f"{slow / quick:.1f}× faster", figures
        stored = sparse_take.stored_bytes
        figures = f"{stored / len(take):.0f} and {take.nbytes / len(take):,.0f} bytes a frame"
        yield "stored posteriorgram against dense", f"{take.nbytes / stored:.0f}× smaller", figures

    def length(self) -> Iterator[Row]:
        rates = []
        for length in (4, 300):
            samples, text, file = self.reading(length)
            new = peak_gigabytes("score", file, "--text", text)
            cached = peak_gigabytes("score", file, "--text", text)
            yield (
                f"peak memory at {length} s",
                f"{max(new, cached):.2f} GB",
                f"{cached:.2f} GB cached",
            )
            seconds = timed(lambda: self.coach.score(samples, text), 3)  # noqa: B023
            rates.append(seconds / len(samples) * SAMPLE_RATE * 1000)
        figures = f"{rates[1]:.1f} ms, {rates[0]:.1f} ms"
        yield (
            "Python: time a second of audio, 300 s against 4 s",
            f"{rates[1] / rates[0]:.2f}×",
            figures,
        )


def main(corpus: str, *parts: str) -> None:
    utterances = read_corpus(Path(corpus))
    with tempfile.TemporaryDirectory() as scratch, torch.no_grad():
        os.environ.update(PRONOUNCE_CACHE=scratch, PRONOUNCE_CONFIG=f"{scratch}/config.toml")
        bench = Bench(utterances[:: max(len(utterances) // BATCH, 1)], Path(scratch))
        print("| path | result | behind it |\n|---|---|---|")
        for part in parts or ("start", "batch", "screen", "dtw", "length"):
            for row in getattr(bench, part)():
                print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
