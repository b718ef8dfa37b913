"""Train the posteriorgram's head."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from pronounce.acoustics.posteriorgram import PosteriorgramHead
from pronounce.acoustics.pretrained import DEFAULT_ENCODER
from pronounce.scoring.layers import dropout
from pronounce.training.fitting import Fitting
from pronounce.training.frames import UNKNOWN, Frames, StateInventory

STRETCH_FRAMES = 24
BATCH_STRETCHES = 64
BATCH_FRAMES = STRETCH_FRAMES * BATCH_STRETCHES
INPUT_DROPOUT = 0.1


@dataclass(frozen=True)
class PosteriorgramSettings:
    encoder: str = DEFAULT_ENCODER
    """Any Whisper model on Hugging Face. It is recorded with the weights."""
    layers: tuple[int, ...] = (4, 6)
    epochs: float = 4


def fit_posteriorgram(
    head: PosteriorgramHead,
    clips: Sequence[Frames],
    inventory: StateInventory,
    fitting: Fitting,
    chance: Generator,
) -> PosteriorgramHead:
    clips = [clip for clip in clips if len(clip.phones) >= STRETCH_FRAMES]
    lengths = np.array([len(clip.phones) for clip in clips])
    shares = lengths / lengths.sum()
    numbers = inventory.numbers.to(fitting.device)

    def loss() -> Tensor:
        picks = chance.choice(len(clips), BATCH_STRETCHES, p=shares)
        # Drawn past both ends and pulled back in, so that a clip's edges get their share.
        starts = chance.integers(-STRETCH_FRAMES // 2, lengths[picks] - STRETCH_FRAMES // 2)
        starts = starts.clip(0, lengths[picks] - STRETCH_FRAMES)
        features, phones, states, stressed, missed = (
            torch.from_numpy(
                np.stack(
                    [
                        getattr(clips[pick], part)[start : start + STRETCH_FRAMES]
                        for pick, start in zip(picks, starts, strict=True)
                    ]
                )
            ).to(fitting.device)
            for part in ("features", "phones", "states", "stressed", "missed")
        )
        summary = head(dropout(features.float(), INPUT_DROPOUT, chance)).flatten(0, 1)
        phones, states, stressed = phones.flatten(), states.flatten(), stressed.flatten()
        vowels, known = stressed != UNKNOWN, states != UNKNOWN
        stress = functional.binary_cross_entropy_with_logits(
            head.stress(summary[vowels])[:, 0], stressed[vowels].float(), reduction="sum"
        )
        logits = head.phones(summary)
        phone = functional.cross_entropy(logits, phones, reduction="sum")
        phone += _missed_loss(logits, missed.flatten())
        state = _state_loss(
            head, summary[known], phones[known], numbers[phones[known], states[known]]
        )
        return (phone + 0.5 * state + 0.5 * stress) / BATCH_FRAMES

    return fitting.run(head, loss)


def _missed_loss(logits: Tensor, missed: Tensor) -> Tensor:
    """Nobody wrote down what was said instead, so any other sound will do."""
    logits, missed = logits[missed != UNKNOWN], missed[missed != UNKNOWN]
    others = logits.scatter(1, missed[:, None], -torch.inf)
    return (logits.logsumexp(1) - others.logsumexp(1)).sum()


def _state_loss(head: PosteriorgramHead, summary: Tensor, phones: Tensor, states: Tensor) -> Tensor:
    """Each frame is weighed only against its own phone's states: a fortieth of the work."""
    order = phones.argsort(stable=True)
    counts = phones.bincount(minlength=len(head.states_per_phone)).tolist()
    blocks = zip(
        summary[order].split_with_sizes(counts),
        states[order].split_with_sizes(counts),
        head.states.weight.split_with_sizes(head.states_per_phone),
        head.states.bias.split_with_sizes(head.states_per_phone),
        strict=True,
    )
    losses = [
        functional.cross_entropy(functional.linear(frames, weight, bias), labels, reduction="sum")
        for frames, labels, weight, bias in blocks
    ]
    return torch.stack(losses).sum()
