"""A posteriorgram cut down to each frame's likeliest classes."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

ROOT_STEPS = 255


class Sparse(NamedTuple):
    """Frames by kept classes, in three bytes each."""

    classes: NDArray[np.uint16]
    roots: NDArray[np.uint8]
    """Square roots of the probabilities, which is what the Bhattacharyya coefficient needs."""

    @property
    def stored_bytes(self) -> int:
        return self.classes.nbytes + self.roots.nbytes

    def unit_roots(self) -> NDArray[np.float32]:
        """Renormalised: what each frame kept sums to a probability of one."""
        roots = self.roots.astype(np.float32)
        roots /= np.sqrt(np.einsum("fc,fc->f", roots, roots))[:, None]
        return roots


def compact(blocks: Iterable[NDArray[np.float32]], keep: int) -> Sparse:
    """Keep the `keep` likeliest classes of each frame, or all if it is 0."""
    parts = [_likeliest(block, min(keep or block.shape[1], block.shape[1])) for block in blocks]
    classes, probabilities = (np.concatenate(part) for part in zip(*parts, strict=True))
    roots = np.sqrt(probabilities / probabilities[:, :1]) * ROOT_STEPS
    return Sparse(classes, roots.round().astype(np.uint8))


@njit(cache=True, nogil=True)
def _likeliest(
    frames: NDArray[np.float32], keep: int
) -> tuple[NDArray[np.uint16], NDArray[np.float32]]:
    """In falling order. Classes too unlikely to be stored are left as zeros."""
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
                bar = max(kept[t, keep - 1], kept[t, 0] * np.float32((0.5 / ROOT_STEPS) ** 2))
    return classes, kept
