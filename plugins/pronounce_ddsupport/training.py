"""Train the classifier, its attention and the metric together."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from pronounce.acoustics.weights import save_head
from pronounce.evaluation.corpus import MARKED_BELOW
from pronounce.parallel import in_order
from pronounce.scoring.layers import alone, sizes_of
from pronounce.training.batches import Batch, Batches, known_mean, squared_error
from pronounce.training.examples import ASPECTS, Example, Kind
from pronounce.training.fitting import Fitting, seeded
from pronounce.training.store import Encoded
from pronounce.training.workshop import Workshop
from pronounce_ddsupport.network import Judge, Judgement, Jury, stacked_frames
from pronounce_ddsupport.scorer import POINTS_PER_DISTANCE

MIX: dict[Kind, int] = {"learner": 32, "native": 12, "mistaken": 16}
ATTENTION_WEIGHTS: dict[Kind, float] = {"learner": 1, "native": 2, "mistaken": 1.5}
MISSED_MISTAKE_WEIGHT = 3
"""One wrong sound in otherwise perfect speech is rare in training, and the usual case in use."""
FOCAL_GAMMA = 2
MAP_SPREAD = 0.5  # the tangent of the angle by which a typical take turns from the map's axis


def train_jury(
    workshop: Workshop, file: Path, members: int, epochs: float, published: bool
) -> None:
    examples = list(_unmarked(workshop.clips)) if published else workshop.examples
    learners = [example for example in examples if example.kind == "learner"]
    steps = round(epochs * len(learners) / MIX["learner"])

    def train(member: int) -> Judge:
        fitting = workshop.fitting(f"ddsupport {member + 1} of {members}", steps)
        return fit_judge(examples, fitting, member, workshop.seed * 100 + member)

    sizes = sizes_of(examples[0].evidence)
    jury = Jury(sizes, members, published).requires_grad_(False)
    jury.judges = torch.nn.ModuleList(in_order(train, range(members)))
    jury.bearing = _bearing(jury, learners[:: len(learners) // 500 + 1])
    save_head(file, jury, sizes=sizes, members=members, published=published)


def fit_judge(examples: Sequence[Example], fitting: Fitting, member: int, seed: int) -> Judge:
    chance = np.random.default_rng(seed)
    judge = seeded(seed, lambda: Judge(member, sizes_of(examples[0].evidence)))
    # On learners' voices the experts alone decide what deserves a flag.
    examples = [e for e in examples if not (e.kind == "mistaken" and e.clip.rated)]
    batches = Batches(examples, MIX, chance, fitting.device)

    def loss() -> Tensor:
        batch = batches.draw()
        judgement = judge(batch.evidence, chance)
        return (
            4 * _attention_loss(judgement, batch)
            + 2 * _syllable_loss(judgement, batch)
            + _focal_loss(judgement, batch)
            + _metric_loss(judgement, batch)
        )

    return fitting.run(judge, loss)


def _attention_loss(judgement: Judgement, batch: Batch) -> Tensor:
    """Draw the attention to the phones that experts marked, and to simulated mistakes."""
    wrong = (2 - 2 * batch.phone_marks).clamp(max=1)  # one half at the experts' 1.5 of 2
    losses = functional.binary_cross_entropy_with_logits(
        judgement.attention, wrong.nan_to_num(), reduction="none"
    )
    simulated = batch.kinds["mistaken"]
    weights = torch.ones_like(wrong)
    weights[simulated][wrong[simulated] == 1] = MISSED_MISTAKE_WEIGHT
    losses = losses * weights
    parts = [ATTENTION_WEIGHTS[k] * known_mean(losses[r], wrong[r]) for k, r in batch.kinds.items()]
    return torch.stack(parts).sum()


def _syllable_loss(judgement: Judgement, batch: Batch) -> Tensor:
    """A flag goes on a syllable, by its highest attention, and is right if any phone was marked."""
    rows = batch.kinds["learner"]
    together = batch.syllables[rows, :, None] == batch.syllables[rows, None]
    highest = judgement.attention[rows, None].where(together, -torch.inf).amax(-1)
    lowest_mark = batch.phone_marks[rows, None].where(together, 1).amin(-1)
    marked = (0.5 + 10 * (MARKED_BELOW / 2 - lowest_mark)).clamp(0, 1)
    losses = functional.binary_cross_entropy_with_logits(
        highest, marked.nan_to_num(), reduction="none"
    )
    shares = ~marked.isnan() / together.sum(-1)  # each syllable counts once
    return (losses * shares).sum() / shares.sum().clamp(min=1)


def _focal_loss(judgement: Judgement, batch: Batch) -> Tensor:
    natives, learners = batch.kinds["native"], batch.kinds["learner"]
    right = torch.cat([judgement.native[natives], -judgement.native[learners]])
    return ((-right).sigmoid() ** FOCAL_GAMMA * functional.softplus(-right)).mean()


def _metric_loss(judgement: Judgement, batch: Batch) -> Tensor:
    """Triplets of a native, a better take and a worse one, with their gap as the margin."""
    apart = (1 - batch.sentence_marks[:, 0]) * 100 / POINTS_PER_DISTANCE
    anchors = judgement.embedding[batch.kinds["native"]]
    distances = (judgement.embedding[None] - anchors[:, None]).norm(dim=-1)
    margins = apart[None] - apart[:, None]  # better by worse
    margins = margins.where(margins > 0, torch.nan).expand(len(anchors), -1, -1)
    triplets = (distances[:, :, None] - distances[:, None] + margins.nan_to_num()).relu()
    # Triplets leave the origin and the unit free. This puts natives at the one and sets the other.
    scale = squared_error(judgement.embedding.norm(dim=-1), apart)
    return known_mean(triplets, margins) + 4 * scale


def _bearing(jury: Jury, learners: Sequence[Example]) -> Tensor:
    """The direction, other than farther or nearer, in which learners' takes differ most."""
    directions = functional.normalize(
        torch.cat([jury(alone(e.evidence)).embedding for e in learners])
    )
    outward = functional.normalize(directions.mean(0), dim=0)
    sideways = directions - (directions @ outward)[:, None] * outward
    bearing: Tensor = torch.linalg.svd(sideways, full_matrices=False).Vh[0]
    return bearing * MAP_SPREAD / (directions @ bearing).std()


def _unmarked(clips: Sequence[Encoded]) -> Iterator[Example]:
    """The paper's training data: speech, and whether a native said it."""
    for encoded in clips:
        evidence = stacked_frames(torch.from_numpy(encoded.features))
        unknown = np.full(len(evidence.phones), np.nan, np.float32)
        kind: Kind = "learner" if encoded.clip.rated else "native"
        sentence = np.full(len(ASPECTS), 1 if kind == "native" else 0.5, np.float32)
        steps = np.arange(len(unknown))
        yield Example(kind, encoded.clip, evidence, unknown, unknown, sentence, steps)
