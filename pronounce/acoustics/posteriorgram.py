"""What each frame sounds like, as probabilities over thousands of tied triphone states."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from pronounce.lazy import lazy
from pronounce.text.phones import PHONES

SILENCE = len(PHONES)
COLUMNS = {phone: column for column, phone in enumerate(PHONES)}
BLOCK_FRAMES = 500
NEIGHBOUR_DISTANCES = (1, 2, 4)
SUMMARY = 128


class Listener(nn.Module):
    """From the encoder's features to a summary of each frame, and from that to phones."""

    def __init__(self, features: int, width: int, summary: int) -> None:
        super().__init__()
        self.frame = nn.Sequential(nn.Linear(features, width), nn.GELU(), nn.Linear(width, summary))
        self.neighbours = nn.ModuleList(
            nn.Sequential(
                nn.Linear(3 * summary, 2 * summary), nn.GELU(), nn.Linear(2 * summary, summary)
            )
            for _ in NEIGHBOUR_DISTANCES
        )
        self.phones = nn.Linear(summary, SILENCE + 1)

    def forward(self, features: Tensor) -> Tensor:
        summary: Tensor = self.frame(features)
        for mix, apart in zip(self.neighbours, NEIGHBOUR_DISTANCES, strict=True):
            own = functional.layer_norm(summary, summary.shape[-1:])
            padded = functional.pad(own, (0, 0, apart, apart))
            before, after = padded[..., : -2 * apart, :], padded[..., 2 * apart :, :]
            summary = summary + mix(torch.cat([before, own, after], -1))
        return summary

    def hear(self, summary: Tensor) -> NDArray[np.float32]:
        phones: NDArray[np.float32] = self.phones(summary).softmax(1).numpy()
        return phones


class PosteriorgramHead(nn.Module):
    """P(state) = P(phone) P(state | phone), so a phone's states sum to the phone.

    In this form phones cost almost nothing to compute or to train, and learners' speech, which
    has no state labels, can train them too.

    Whisper's upper layers mend a wrong sound from the word around it, and its lower ones do not.
    So beside the main listener, each layer has a small one that gives a second opinion.
    """

    def __init__(
        self, encoder: str, layers: Sequence[int], features: int, states_per_phone: Sequence[int]
    ) -> None:
        super().__init__()
        self.encoder, self.layers = encoder, tuple(layers)
        self.states_per_phone = list(states_per_phone)
        self.main = Listener(features, 320, SUMMARY)
        self.by_layer = nn.ModuleList(Listener(features // len(layers), 192, 64) for _ in layers)
        self.stress = nn.Linear(SUMMARY, 1)
        self.states = nn.Linear(SUMMARY, sum(states_per_phone))

    def second_listeners(self, features: Tensor) -> Iterator[tuple[Listener, Tensor]]:
        """Each with its own layer's features."""
        listeners = cast(Iterable[Listener], self.by_layer)
        return zip(listeners, features.chunk(len(self.layers), -1), strict=True)

    @torch.inference_mode()
    def posteriorgram(self, features: Tensor) -> "Posteriorgram":
        summary = self.main(features)
        stress = self.stress(summary)[:, 0].numpy()
        return Posteriorgram(self.main.hear(summary), stress, features, summary, self)

    @torch.inference_mode()
    def second_opinions(self, features: Tensor) -> tuple["Hearing", ...]:
        return tuple(
            Hearing(listener.hear(listener(layer)))
            for listener, layer in self.second_listeners(features)
        )

    @torch.inference_mode()
    def state_probabilities(self, summary: Tensor, phones: Tensor) -> Tensor:
        odds: Tensor = self.states(summary).clamp_(-40, 40).exp_()
        blocks = odds.split_with_sizes(self.states_per_phone, 1)
        shares = phones / torch.stack([block.sum(1) for block in blocks], 1)
        for block, share in zip(blocks, shares.T[:, :, None], strict=True):
            block *= share
        return odds


@dataclass(frozen=True)
class Hearing:
    phones: NDArray[np.float32]
    """Frames by the probabilities of `PHONES` and, last, of silence."""

    @lazy
    def spoken(self) -> NDArray[np.bool_]:
        """Whether each frame is speech."""
        return self.phones[:, SILENCE] < 0.5

    @lazy
    def log_phones(self) -> NDArray[np.float32]:
        logs: NDArray[np.float32] = np.log(self.phones + np.float32(1e-5))
        return logs


@dataclass(frozen=True)
class Posteriorgram(Hearing):
    stress: NDArray[np.float32]
    """For a frame in a vowel, the log odds that it has its word's main stress."""
    _features: Tensor
    _summary: Tensor
    _head: PosteriorgramHead

    @lazy
    def second_opinions(self) -> tuple[Hearing, ...]:
        """One from each of the encoder's layers that is kept, lowest first."""
        return self._head.second_opinions(self._features)

    def states(self, frames: NDArray[np.bool_] | None = None) -> Iterator[NDArray[np.float32]]:
        """Frames (all, or those chosen) by states, in blocks: whole, it takes 1 MB a second."""
        chosen = np.arange(len(self.phones)) if frames is None else np.flatnonzero(frames)
        for start in range(0, len(chosen), BLOCK_FRAMES):
            block = chosen[start : start + BLOCK_FRAMES]
            phones = torch.from_numpy(self.phones[block])
            yield self._head.state_probabilities(self._summary[block], phones).numpy()
