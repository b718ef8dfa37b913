"""Train the posteriorgram's head."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from pronounce.acoustics.pretrained import WHISPER
from pronounce.training.fitting import Fitting
from pronounce.training.frames import UNKNOWN, WELL_SAID, Frames, StateInventory
from pronounce.training.networks.posteriorgram import PosteriorgramHead
from pronounce.training.networks.readers import dropout

STRETCH_FRAMES = 32
BATCH_STRETCHES = 36
BATCH_FRAMES = STRETCH_FRAMES * BATCH_STRETCHES
INPUT_DROPOUT = 0.15
BADLY_SAID = 1.2
NEIGHBOUR_CREDIT = 0.5
SEGMENT_WEIGHT = 12
SEGMENT_SHARPNESS = 1.5


@dataclass(frozen=True)
class PosteriorgramSettings:
    encoder: str = WHISPER.repository
    """Any Whisper model on Hugging Face. It is recorded with the weights."""
    layers: tuple[int, ...] = (2, 4, 6)
    epochs: float = 3
    """On natives alone."""
    learner_epochs: float = 1.25


class Labels(NamedTuple):
    """A batch's stretches end to end. The fields are those of `Frames`."""

    phones: Tensor
    states: Tensor
    stressed: Tensor
    expected: Tensor
    marks: Tensor


def fit_posteriorgram(
    head: PosteriorgramHead,
    pools: Sequence[Sequence[Frames]],
    inventory: StateInventory,
    fitting: Fitting,
    chance: Generator,
) -> PosteriorgramHead:
    """The pools have equal shares of the batches."""
    pools = [[clip for clip in pool if len(clip.phones) >= STRETCH_FRAMES] for pool in pools]
    clips = [clip for pool in pools for clip in pool]
    by_pool = [np.array([len(clip.phones) for clip in pool]) for pool in pools]
    lengths = np.concatenate(by_pool)
    shares = np.concatenate([each / each.sum() / len(pools) for each in by_pool])
    numbers = inventory.numbers.to(fitting.device)

    def loss() -> Tensor:
        picks = chance.choice(len(clips), BATCH_STRETCHES, p=shares)
        # Drawn past both ends and pulled back in, so that a clip's edges get their share.
        starts = chance.integers(-STRETCH_FRAMES // 2, lengths[picks] - STRETCH_FRAMES // 2)
        starts = starts.clip(0, lengths[picks] - STRETCH_FRAMES)

        def stack(part: str) -> Tensor:
            whole = (attrgetter(part)(clips[pick]) for pick in picks)
            cut = [w[s : s + STRETCH_FRAMES] for w, s in zip(whole, starts, strict=True)]
            return torch.from_numpy(np.stack(cut)).to(fitting.device)

        scales = torch.from_numpy(np.stack([clips[pick].encoded.scales for pick in picks]))
        features = stack("encoded.steps").float().mul_(scales.to(fitting.device))
        features = dropout(features, INPUT_DROPOUT, chance)
        labels = Labels(*(stack(part).flatten() for part in Labels._fields))
        natives = [clips[pick].encoded.clip.kind != "learner" for pick in picks]
        total = _main_loss(head, features, labels, numbers)
        *lower, (top, top_layer) = head.second_listeners(features)
        for listener, layer in lower:
            total += _phone_loss(listener.phones(listener(layer)).flatten(0, 1), labels)
        # One listener never grows used to learners, and so hears an accent that experts let pass.
        native_phones = labels.phones.view(BATCH_STRETCHES, -1)[natives].flatten()
        logits = top.phones(top(top_layer[natives])).flatten(0, 1)
        total += functional.cross_entropy(logits, native_phones, reduction="sum")
        return total / BATCH_FRAMES

    return fitting.run(head, loss)


def _main_loss(
    head: PosteriorgramHead, features: Tensor, labels: Labels, numbers: Tensor
) -> Tensor:
    summary = head.main(features).flatten(0, 1)
    vowels, known = labels.stressed != UNKNOWN, labels.states != UNKNOWN
    stress = functional.binary_cross_entropy_with_logits(
        head.stress(summary[vowels])[:, 0], labels.stressed[vowels].float(), reduction="sum"
    )
    phones = labels.phones[known]
    state = _state_loss(head, summary[known], phones, numbers[phones, labels.states[known]])
    return _phone_loss(head.main.phones(summary), labels) + 0.5 * state + 0.5 * stress


def _phone_loss(logits: Tensor, labels: Labels) -> Tensor:
    logs = logits.log_softmax(1)
    # Nobody wrote down what was said in place of a failed phone, so any other sound will do.
    failed = (labels.expected != UNKNOWN) & (labels.marks <= BADLY_SAID)
    missed = -_others(logs[failed], labels.expected[failed]).sum()
    return _frame_loss(logs, labels.phones) + missed + SEGMENT_WEIGHT * _segment_loss(logs, labels)


def _frame_loss(logs: Tensor, phones: Tensor) -> Tensor:
    """The labels' boundaries are rough, so at one the phone on its other side earns some credit."""
    known, own = phones != UNKNOWN, phones.clamp(min=0)
    credit = torch.full_like(logs, -torch.inf)
    for neighbour in (phones.roll(1), phones.roll(-1)):
        column = neighbour.where(neighbour != UNKNOWN, own)
        credit.scatter_(1, column[:, None], math.log(NEIGHBOUR_CREDIT))
    return -(logs + credit.scatter_(1, own[:, None], 0.0))[known].logsumexp(1).sum()


def _segment_loss(logs: Tensor, labels: Labels) -> Tensor:
    """Over a whole phone, the expected one should beat its rivals as surely as experts pass it."""
    begins = labels.expected != labels.expected.roll(1)
    begins[::STRETCH_FRAMES] = True
    segments = begins.cumsum(0) - 1
    lengths = segments.bincount()
    sums = logs.new_zeros(len(lengths), logs.shape[1]).index_add(0, segments, logs)
    kept = (labels.expected[begins] != UNKNOWN) & (lengths > 1)
    means = (sums * SEGMENT_SHARPNESS / lengths[:, None])[kept]
    expected, marks = labels.expected[begins][kept], labels.marks[begins][kept]
    odds = means.gather(1, expected[:, None])[:, 0] - _others(means, expected)
    passed = (marks - WELL_SAID + 1).clamp(0, 1)
    return functional.binary_cross_entropy_with_logits(odds, passed, reduction="sum")


def _others(logs: Tensor, columns: Tensor) -> Tensor:
    return logs.scatter(1, columns[:, None], -torch.inf).logsumexp(1)


def _state_loss(head: PosteriorgramHead, summary: Tensor, phones: Tensor, states: Tensor) -> Tensor:
    """Each frame is weighed only against its own phone's states: a fortieth of the work."""
    order = phones.argsort(stable=True)
    counts = phones.bincount(minlength=len(head.states.per_phone)).tolist()
    blocks = zip(
        summary[order].split_with_sizes(counts),
        states[order].split_with_sizes(counts),
        head.states.weight.split_with_sizes(head.states.per_phone),
        head.states.bias.split_with_sizes(head.states.per_phone),
        strict=True,
    )
    losses = [
        functional.cross_entropy(functional.linear(frames, weight, bias), labels, reduction="sum")
        for frames, labels, weight, bias in blocks
    ]
    return torch.stack(losses).sum()
