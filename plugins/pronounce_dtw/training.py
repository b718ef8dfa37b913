"""Put DTW's costs on the experts' scale, and find the cost that deserves a flag."""

import numpy as np
import torch

from pronounce.acoustics.weights import save_head
from pronounce.parallel import in_order
from pronounce.training.store import Encoded
from pronounce.training.workshop import Workshop
from pronounce_dtw.scorer import Calibration, DtwScorer
from pronounce_dtw.warp import Warp

NATIVE_FRAMES_FLAGGED = 0.004
NATIVE_SCORE = 97


def calibrate(scorer: DtwScorer, workshop: Workshop) -> None:
    def compare(encoded: Encoded) -> Warp:
        attempt = workshop.attempt(encoded)
        return scorer.compare(scorer.compact(attempt), attempt)

    clips, warps = workshop.voiced, []
    for found in in_order(compare, clips):
        warps.append(found)
        workshop.progress("Calibrating dtw", len(warps), len(clips))
    distances = np.array([found.distance for found in warps])
    totals = np.array([e.clip.rated.total if e.clip.rated else np.nan for e in clips], float)
    native = np.isnan(totals)

    # The line through the typical native and the typical learner.
    at_native, at_learner = np.median(distances[native]), distances[~native].mean()
    slope = (at_learner - at_native) / (NATIVE_SCORE - 10 * totals[~native].mean())
    best = at_native - (100 - NATIVE_SCORE) * slope
    native_costs = np.concatenate([warps[i].costs for i in np.flatnonzero(native)])

    calibration = Calibration()
    calibration.distances = torch.tensor([best, best + 100 * slope])
    calibration.flag_cost = torch.tensor(np.quantile(native_costs, 1 - NATIVE_FRAMES_FLAGGED))
    save_head(scorer.file, calibration)
