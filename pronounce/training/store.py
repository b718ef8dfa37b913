"""Encoded clips on disk, in shards, so that an interrupted run goes on where it stopped."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np
import torch
from numpy.typing import NDArray

from pronounce.acoustics.encoder import Encoder
from pronounce.audio.samples import FRAME_SAMPLES, Samples
from pronounce.files import write_whole
from pronounce.parallel import in_order
from pronounce.progress import Progress
from pronounce.training.clips import Clip, Clipper, Cut

SHARD_JOBS = 250
PARTS = ("steps", "scales", "stored_samples")

Job = TypeVar("Job")


@dataclass(frozen=True)
class Encoded:
    """Its features are kept in a byte each, so that a day of speech fits in memory."""

    clip: Clip
    steps: NDArray[np.int8]
    scales: NDArray[np.float32]
    """One row: what a step of each feature is worth."""
    stored_samples: NDArray[np.float16]

    @property
    def features(self) -> NDArray[np.float32]:
        return self.steps * self.scales

    @property
    def samples(self) -> Samples:
        return torch.from_numpy(self.stored_samples).float().numpy()  # far quicker than NumPy


@dataclass(frozen=True)
class Store:
    folder: Path
    encoder: Encoder
    noises: Sequence[Samples]
    seed: int
    progress: Progress

    def encoded(
        self, name: str, jobs: Sequence[Job], cut: Callable[[Job, Clipper], Iterable[Cut]]
    ) -> list[Encoded]:
        """The clips that `cut` makes of the jobs. Each job has its own random numbers."""

        def encode(number: int) -> list[Encoded]:
            chance = np.random.default_rng([self.seed, number, *name.encode()])
            return [self._encode(*each) for each in cut(jobs[number], Clipper(chance, self.noises))]

        clips = []
        for first in range(0, len(jobs), SHARD_JOBS):
            shard = self.folder / f"{name}-{first:06}"
            if not shard.with_suffix(".json").exists():
                numbers = range(first, min(first + SHARD_JOBS, len(jobs)))
                made = []
                for number, encoded in zip(numbers, in_order(encode, numbers), strict=True):
                    made += encoded
                    self.progress(f"Encoding {name}", number + 1, len(jobs))
                _write(shard, made)
            clips += _read(shard)
        return clips

    def _encode(self, clip: Clip, samples: Samples) -> Encoded:
        features = self.encoder(samples)
        scales = np.abs(features).max(0, keepdims=True) / np.float32(127) + np.float32(1e-9)
        steps = np.rint(features / scales).astype(np.int8)
        return Encoded(clip, steps, scales, torch.from_numpy(samples).half().numpy())


def _write(shard: Path, made: list[Encoded]) -> None:
    shard.parent.mkdir(parents=True, exist_ok=True)
    for part in PARTS if made else ():
        np.save(shard.with_suffix(f".{part}.npy"), np.concatenate([getattr(e, part) for e in made]))
    # The listing comes last: it marks the shard as finished.
    listing = msgspec.json.encode([(e.clip, len(e.steps)) for e in made])
    write_whole(shard.with_suffix(".json"), listing)


def _read(shard: Path) -> list[Encoded]:
    listing = shard.with_suffix(".json").read_bytes()
    if not (listed := msgspec.json.decode(listing, type=list[tuple[Clip, int]])):
        return []
    clips, lengths = zip(*listed, strict=True)
    cuts = np.cumsum(lengths)[:-1]
    steps, scales, samples = (
        np.asarray(np.load(shard.with_suffix(f".{part}.npy"), mmap_mode="c")) for part in PARTS
    )
    parts = np.split(steps, cuts), scales[:, None], np.split(samples, cuts * FRAME_SAMPLES)
    return list(map(Encoded, clips, *parts))
