"""Encoded clips on disk, in shards, so that an interrupted run goes on where it stopped."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec
import numpy as np
import torch
from numpy.random import Generator
from numpy.typing import NDArray

from pronounce.acoustics.encoder import Encoder
from pronounce.audio.samples import FRAME_SAMPLES, Samples
from pronounce.files import write_whole
from pronounce.parallel import in_order
from pronounce.progress import Progress
from pronounce.training.clips import Clip, Cut

SHARD_JOBS = 250

Job = TypeVar("Job")


@dataclass(frozen=True)
class Encoded:
    clip: Clip
    features: NDArray[np.float16]
    stored_samples: NDArray[np.float16]

    @property
    def samples(self) -> Samples:
        return torch.from_numpy(self.stored_samples).float().numpy()  # far quicker than NumPy


@dataclass(frozen=True)
class Store:
    folder: Path
    encoder: Encoder
    seed: int
    progress: Progress

    def encoded(
        self, name: str, jobs: Sequence[Job], cut: Callable[[Job, Generator], Iterable[Cut]]
    ) -> list[Encoded]:
        """The clips that `cut` makes of the jobs. Each job has its own random numbers."""

        def encode(number: int) -> list[Encoded]:
            chance = np.random.default_rng([self.seed, number, *name.encode()])
            return [
                Encoded(clip, self.encoder(samples).half().numpy(), samples.astype(np.float16))
                for clip, samples in cut(jobs[number], chance)
            ]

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


def _write(shard: Path, made: list[Encoded]) -> None:
    shard.parent.mkdir(parents=True, exist_ok=True)
    np.save(shard.with_suffix(".features.npy"), np.concatenate([e.features for e in made]))
    np.save(shard.with_suffix(".samples.npy"), np.concatenate([e.stored_samples for e in made]))
    # The listing comes last: it marks the shard as finished.
    listing = msgspec.json.encode([(e.clip, len(e.features)) for e in made])
    write_whole(shard.with_suffix(".json"), listing)


def _read(shard: Path) -> list[Encoded]:
    listed = shard.with_suffix(".json").read_bytes()
    clips, lengths = zip(*msgspec.json.decode(listed, type=list[tuple[Clip, int]]), strict=True)
    cuts = np.cumsum(lengths)[:-1]
    features, samples = (
        np.asarray(np.load(shard.with_suffix(f".{part}.npy"), mmap_mode="c"))
        for part in ("features", "samples")
    )
    return list(
        map(Encoded, clips, np.split(features, cuts), np.split(samples, cuts * FRAME_SAMPLES))
    )
