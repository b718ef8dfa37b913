"""Train the classifier, its attention and the metric together."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from pronounce.evaluation.corpus import MARKED_BELOW
from pronounce.parallel import in_order
from pronounce.training.batches import Batch, Batches, Mix, known_mean, squared_error
from pronounce.training.data import TrainingData
from pronounce.training.examples import ASPECTS, Example, Kind, share_of
from pronounce.training.export import export
from pronounce.training.fitting import Fitting, seeded
from pronounce.training.networks.readers import as_inputs, sizes_of
from pronounce.training.store import Encoded
from pronounce_ddsupport.network import Classifier, Ensemble, Outputs
from pronounce_ddsupport.settings import (
    FILE,
    POINTS_PER_DISTANCE,
    DDSupportSettings,
    stacked_frames,
)

MIX = Mix({"learner": 32, "native": 12, "mistaken": 16}, alone=0.3)
ATTENTION_WEIGHTS: dict[Kind, float] = {"learner": 1, "native": 2, "mistaken": 1.5}
MISSED_MISTAKE_WEIGHT = 3
"""One wrong sound in otherwise perfect speech is rare in training, and the usual case in use."""
FOCAL_GAMMA = 2
MAP_SPREAD = 0.5  # the tangent of the angle by which a typical take turns from the map's axis


def train(data: TrainingData, settings: DDSupportSettings, folder: Path) -> None:
    examples = list(_unmarked(data.clips)) if settings.published else data.examples
    steps = MIX.steps(examples, settings.epochs)

    def fit(member: int) -> Classifier:
        fitting = data.fitting(f"ddsupport {member + 1} of {settings.members}", steps)
        own = share_of(examples, member, settings.members)
        return fit_classifier(own, fitting, member, data.seed * 100 + member)

    ensemble = Ensemble(in_order(fit, range(settings.members)))
    learners = [example for example in examples if example.kind == "learner"]
    bearing = _bearing(ensemble, learners[:: len(learners) // 500 + 1])
    about = {"published": settings.published, "bearing": bearing.tolist()}
    export(ensemble, folder / FILE, about, **as_inputs(examples[0].evidence))


def fit_classifier(
    examples: Sequence[Example], fitting: Fitting, member: int, seed: int
) -> Classifier:
    chance = np.random.default_rng(seed)
    classifier = seeded(seed, lambda: Classifier(member, sizes_of(examples[0].evidence)))
    # On learners' voices the experts alone decide what deserves a flag.
    examples = [e for e in examples if not (e.kind == "mistaken" and e.clip.rated)]
    batches = Batches(examples, MIX, chance, fitting.device)

    def loss() -> Tensor:
        batch = batches.draw()
        outputs = classifier(batch.evidence, chance)
        return (
            4 * _attention_loss(outputs, batch)
            + 2 * _syllable_loss(outputs, batch)
            + _focal_loss(outputs, batch)
            + _metric_loss(outputs, batch)
        )

    return fitting.run(classifier, loss)


def _attention_loss(outputs: Outputs, batch: Batch) -> Tensor:
    """Draw the attention to the phones that experts marked, and to simulated mistakes."""
    wrong = (2 - 2 * batch.phone_marks).clamp(max=1)  # one half at the experts' 1.5 of 2
    losses = functional.binary_cross_entropy_with_logits(
        outputs.attention, wrong.nan_to_num(), reduction="none"
    )
    simulated = batch.kinds["mistaken"]
    weights = torch.ones_like(wrong)
    weights[simulated][wrong[simulated] == 1] = MISSED_MISTAKE_WEIGHT
    losses = losses * weights
    parts = [ATTENTION_WEIGHTS[k] * known_mean(losses[r], wrong[r]) for k, r in batch.kinds.items()]
    return torch.stack(parts).sum()


def _syllable_loss(outputs: Outputs, batch: Batch) -> Tensor:
    """A flag goes on a syllable, by its highest attention, and is right if any phone was marked."""
    rows = batch.kinds["learner"]
    together = batch.syllables[rows, :, None] == batch.syllables[rows, None]
    highest = outputs.attention[rows, None].where(together, -torch.inf).amax(-1)
    lowest_mark = batch.phone_marks[rows, None].where(together, 1).amin(-1)
    marked = (0.5 + 10 * (MARKED_BELOW / 2 - lowest_mark)).clamp(0, 1)
    losses = functional.binary_cross_entropy_with_logits(
        highest, marked.nan_to_num(), reduction="none"
    )
    shares = ~marked.isnan() / together.sum(-1)  # each syllable counts once
    return (losses * shares).sum() / shares.sum().clamp(min=1)


def _focal_loss(outputs: Outputs, batch: Batch) -> Tensor:
    natives, learners = batch.kinds["native"], batch.kinds["learner"]
    right = torch.cat([outputs.native[natives], -outputs.native[learners]])
    return ((-right).sigmoid() ** FOCAL_GAMMA * functional.softplus(-right)).mean()


def _metric_loss(outputs: Outputs, batch: Batch) -> Tensor:
    """Triplets of a native, a better take and a worse one, with their gap as the margin."""
    apart = (1 - batch.sentence_marks[:, 0]) * 100 / POINTS_PER_DISTANCE
    anchors = outputs.embedding[batch.kinds["native"]]
    distances = (outputs.embedding[None] - anchors[:, None]).norm(dim=-1)
    margins = apart[None] - apart[:, None]  # better by worse
    margins = margins.where(margins > 0, torch.nan).expand(len(anchors), -1, -1)
    triplets = (distances[:, :, None] - distances[:, None] + margins.nan_to_num()).relu()
    # Triplets leave the origin and the unit free. This puts natives at the one and sets the other.
    scale = squared_error(outputs.embedding.norm(dim=-1), apart)
    return known_mean(triplets, margins) + 4 * scale


def _bearing(ensemble: Ensemble, learners: Sequence[Example]) -> Tensor:
    """The direction, other than farther or nearer, in which learners' takes differ most."""
    directions = functional.normalize(
        torch.stack([ensemble(**as_inputs(e.evidence)).embedding for e in learners])
    )
    outward = functional.normalize(directions.mean(0), dim=0)
    sideways = directions - (directions @ outward)[:, None] * outward
    bearing: Tensor = torch.linalg.svd(sideways, full_matrices=False).Vh[0]
    return bearing * MAP_SPREAD / (directions @ bearing).std()


def _unmarked(clips: Sequence[Encoded]) -> Iterator[Example]:
    """The paper's training data: speech, and whether a native said it."""
    for encoded in clips:
        evidence = stacked_frames(encoded.features)
        evidence = evidence._replace(features=evidence.features.astype(np.float16))
        unknown = np.full(len(evidence.phones), np.nan, np.float32)
        kind: Kind = "learner" if encoded.clip.rated else "native"
        sentence = np.full(len(ASPECTS), 1 if kind == "native" else 0.5, np.float32)
        steps = np.arange(len(unknown))
        yield Example(kind, encoded.clip, False, evidence, unknown, unknown, sentence, steps)
