"""A posteriorgram cut down to each frame's likeliest classes."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pronounce.plugin import kernel

ROOT_STEPS = 255


class Sparse(NamedTuple):
    """Frames by kept classes, in three bytes each unless they are left unrounded."""

    classes: NDArray[np.uint16]
    roots: NDArray[np.uint8 | np.float32]
    """Square roots of the probabilities, which is what the Bhattacharyya coefficient needs."""

    @property
    def stored_bytes(self) -> int:
        return self.classes.nbytes + self.roots.nbytes

    def unit_roots(self) -> NDArray[np.float32]:
        """Renormalised: what each frame kept sums to a probability of one."""
        roots = self.roots.astype(np.float32)
        roots /= np.sqrt(np.einsum("fc,fc->f", roots, roots))[:, None]
        return roots


def compact(blocks: Iterable[NDArray[np.float32]], keep: int, rounded: bool = True) -> Sparse:
    """Keep the `keep` likeliest classes of each frame, or all if it is 0."""
    least = np.float32((0.5 / ROOT_STEPS) ** 2 if rounded else 0)
    parts = [
        _likeliest(block, keep, least) if 0 < keep < block.shape[1] else _every_class(block)
        for block in blocks
    ]
    classes, probabilities = (np.concatenate(part) for part in zip(*parts, strict=True))
    roots = np.sqrt(probabilities / probabilities.max(1, keepdims=True)) * ROOT_STEPS
    return Sparse(classes, roots.round().astype(np.uint8) if rounded else roots)


def _every_class(frames: NDArray[np.float32]) -> tuple[NDArray[np.uint16], NDArray[np.float32]]:
    return np.tile(np.arange(frames.shape[1], dtype=np.uint16), (len(frames), 1)), frames


@kernel
def _likeliest(
    frames: NDArray[np.float32], keep: int, least: np.float32
) -> tuple[NDArray[np.uint16], NDArray[np.float32]]:
    """In falling order. Classes under `least` times the likeliest are left as zeros."""
    classes = np.zeros((len(frames), keep), np.uint16)
    kept = np.zeros((len(frames), keep), np.float32)
    for t in range(len(frames)):
        frame, filled, bar = frames[t], 0, np.float32(0)
        for candidate in range(len(frame)):
            probability = frame[candidate]
            if probability > bar:
                place = min(filled, keep - 1)
                while place and kept[t, place - 1] < probability:
                    kept[t, place], classes[t, place] = kept[t, place - 1], classes[t, place - 1]
                    place -= 1
                kept[t, place], classes[t, place] = probability, candidate
                filled += 1
                bar = max(kept[t, keep - 1], kept[t, 0] * least)
    return classes, kept
