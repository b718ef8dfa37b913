"""What each frame sounds like, as probabilities over thousands of tied triphone states."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from pronounce.lazy import lazy
from pronounce.text.phones import PHONES

SILENCE = len(PHONES)
COLUMNS = {phone: column for column, phone in enumerate(PHONES)}
BLOCK_FRAMES = 500


class PosteriorgramHead(nn.Module):
    """P(state) = P(phone) P(state | phone), so a phone's states sum to the phone.

    In this form phones cost almost nothing to compute or to train, and learners' speech, which
    has no state labels, can train them too.
    """

    def __init__(
        self,
        encoder: str,
        layers: Sequence[int],
        features: int,
        states_per_phone: Sequence[int],
        width: int = 384,
        summary: int = 128,
        context: int = 2,
    ) -> None:
        super().__init__()
        self.encoder, self.layers, self.context = encoder, tuple(layers), context
        self.states_per_phone = list(states_per_phone)
        self.frame = nn.Sequential(nn.Linear(features, width), nn.GELU())
        self.narrow = nn.Linear(width, summary)
        self.neighbours = nn.Sequential(
            nn.Linear(summary * (2 * context + 1), 2 * summary),
            nn.GELU(),
            nn.Linear(2 * summary, summary),
        )
        self.phones = nn.Linear(summary, SILENCE + 1)
        self.stress = nn.Linear(summary, 1)
        self.states = nn.Linear(summary, sum(states_per_phone))

    def forward(self, features: Tensor) -> Tensor:
        """A summary of each frame, from which its phone, state and stress are read."""
        own: Tensor = self.narrow(self.frame(features))
        padded = nn.functional.pad(own, (0, 0, self.context, self.context))
        around: Tensor = self.neighbours(padded.unfold(-2, 2 * self.context + 1, 1).flatten(-2))
        return own + around

    @torch.inference_mode()
    def posteriorgram(self, features: Tensor) -> "Posteriorgram":
        summary = self(features)
        phones = self.phones(summary).softmax(1).numpy()
        return Posteriorgram(phones, self.stress(summary)[:, 0].numpy(), summary, self)

    @torch.inference_mode()
    def state_probabilities(self, summary: Tensor, phones: Tensor) -> Tensor:
        odds: Tensor = self.states(summary).clamp_(-40, 40).exp_()
        blocks = odds.split_with_sizes(self.states_per_phone, 1)
        shares = phones / torch.stack([block.sum(1) for block in blocks], 1)
        for block, share in zip(blocks, shares.T[:, :, None], strict=True):
            block *= share
        return odds


@dataclass(frozen=True)
class Posteriorgram:
    phones: NDArray[np.float32]
    """Frames by the probabilities of `PHONES` and, last, of silence."""
    stress: NDArray[np.float32]
    """For a frame in a vowel, the log odds that it has its word's main stress."""
    _summary: Tensor
    _head: PosteriorgramHead

    @lazy
    def log_phones(self) -> NDArray[np.float32]:
        logs: NDArray[np.float32] = np.log(self.phones + np.float32(1e-5))
        return logs

    @lazy
    def spoken(self) -> NDArray[np.bool_]:
        """Whether each frame is speech."""
        return self.phones[:, SILENCE] < 0.5

    def states(self, frames: NDArray[np.bool_] | None = None) -> Iterator[NDArray[np.float32]]:
        """Frames (all, or those chosen) by states, in blocks: whole, it takes 1 MB a second."""
        chosen = np.arange(len(self.phones)) if frames is None else np.flatnonzero(frames)
        for start in range(0, len(chosen), BLOCK_FRAMES):
            block = chosen[start : start + BLOCK_FRAMES]
            phones = torch.from_numpy(self.phones[block])
            yield self._head.state_probabilities(self._summary[block], phones).numpy()
