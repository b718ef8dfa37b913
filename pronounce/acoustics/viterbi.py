"""The best path through a left-to-right graph, searched within a beam."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pronounce.kernel import kernel

JUNCTION = -1
BEAM = 500.0
IMPOSSIBLE = -1e30


class Graph(NamedTuple):
    """Nodes in stages. An arc stays within its stage or leads to the next.

    A node takes one frame, scored by the better of its two columns. A junction takes none, and
    comes after every node that leads to it.
    """

    columns: NDArray[np.int64]
    stage_starts: NDArray[np.int64]
    arc_starts: NDArray[np.int64]
    """Where each node's incoming arcs begin."""
    sources: NDArray[np.int64]
    costs: NDArray[np.float64]
    first: int
    """The junction where every path begins."""
    final_costs: NDArray[np.float64]


@kernel
def best_path(graph: Graph, scores: NDArray[np.float32], entry_weight: float) -> NDArray[np.int64]:
    """The node of each frame, given frames by columns of log scores.

    A node's first frame counts `entry_weight` times.
    """
    columns, stage_starts, arc_starts, sources, costs, first, final_costs = graph
    frames, stages = len(scores), len(stage_starts) - 1
    before, now = np.full(len(columns), IMPOSSIBLE), np.full(len(columns), IMPOSSIBLE)
    choices, used = np.empty(1 << 16, np.uint8), 0
    offsets = np.empty(frames + 1, np.int64)
    low = high = 0  # the first and last stages within the beam
    filled = (0, 0)
    for step in range(frames + 1):  # step 0 only passes through junctions
        if used + len(columns) > len(choices):
            choices = np.concatenate((choices, np.empty(len(choices) + len(columns), np.uint8)))
        offsets[step] = used - stage_starts[low]
        best, stage, reach = IMPOSSIBLE, low, high + 1
        while stage < stages and stage <= reach:
            for node in range(stage_starts[stage], stage_starts[stage + 1]):
                junction = columns[node, 0] == JUNCTION
                score, choice, fit, arrivals = IMPOSSIBLE, 0, 0.0, now if junction else before
                if step and not junction:
                    fit = max(
                        scores[step - 1, columns[node, 0]], scores[step - 1, columns[node, 1]]
                    )
                for arc in range(arc_starts[node], arc_starts[node + 1]):
                    weight = 1.0 if sources[arc] == node else entry_weight
                    arriving = arrivals[sources[arc]] - costs[arc] + weight * fit
                    if arriving > score:
                        score, choice = arriving, arc - arc_starts[node]
                if step == 0 and node == first:
                    score = 0.0
                now[node], choices[used] = score, choice
                used += 1
                best = max(best, score)
                if score > best - BEAM:
                    reach = max(reach, stage + 1)
            stage += 1
        before[filled[0] : filled[1]] = IMPOSSIBLE
        filled, high = (stage_starts[low], stage_starts[stage]), stage - 1
        while now[stage_starts[low] : stage_starts[low + 1]].max() < best - BEAM:
            low += 1
        while now[stage_starts[high] : stage_starts[high + 1]].max() < best - BEAM:
            high -= 1
        before, now = now, before

    path = np.empty(frames, np.int64)
    node, step = int(np.argmax(before - final_costs)), frames
    while step > 0:
        source = sources[arc_starts[node] + choices[offsets[step] + node]]
        if columns[node, 0] != JUNCTION:
            step -= 1
            path[step] = node
        node = source
    return path
