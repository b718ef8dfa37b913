import msgspec
import numpy as np

from pronounce.plugin import Attempt, Network, Scorer, Verdict, lazy
from pronounce_dtw.distance import compare
from pronounce_dtw.settings import CALIBRATION_FILE, MODEL_FILE, Calibration, DtwSettings


class DtwScorer(Scorer):
    name = "dtw"
    summary = "Distance from a model reading, by time warping of sparse posteriorgrams"
    trainer = "pronounce_dtw.training:train"
    Settings = DtwSettings  # type: ignore[assignment]

    @lazy
    def network(self) -> Network:
        return Network(self.models / MODEL_FILE)

    @lazy
    def calibration(self) -> Calibration:
        return msgspec.json.decode((self.models / CALIBRATION_FILE).read_bytes(), type=Calibration)

    def score(self, attempt: Attempt) -> Verdict:
        found = compare(attempt, self.network, self.settings)
        difference = np.zeros(attempt.frames)
        difference[found.frames] = 1 / (1 + np.exp(self.calibration.flag_cost - found.costs))
        return Verdict(
            score=float(np.interp(found.distance, self.calibration.distances, [100, 0])),
            difference=difference,
            details={"distance": found.distance, "stored_bytes": found.stored_bytes},
        )
