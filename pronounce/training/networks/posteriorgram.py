"""The head that turns the encoder's features into phones, triphone states and stress."""

from collections.abc import Iterable, Iterator, Sequence
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from pronounce.acoustics.posteriorgram import SILENCE

NEIGHBOUR_DISTANCES = (1, 2, 4)
SUMMARY = 128


class Listener(nn.Module):
    """From the encoder's features to a summary of each frame, and from that to phones."""

    def __init__(self, features: int, width: int, summary: int) -> None:
        super().__init__()
        self.frame = nn.Sequential(nn.Linear(features, width), nn.GELU(), nn.Linear(width, summary))
        self.norm = nn.LayerNorm(summary, elementwise_affine=False)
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
            own = self.norm(summary)
            padded = functional.pad(own, (0, 0, apart, apart))
            before, after = padded[..., : -2 * apart, :], padded[..., 2 * apart :, :]
            summary = summary + mix(torch.cat([before, own, after], -1))
        return summary


class States(nn.Linear):
    """P(state) = P(phone) P(state | phone), so a phone's states sum to the phone.

    In this form phones cost almost nothing to compute or to train, and learners' speech, which
    has no state labels, can train them too.
    """

    def __init__(self, per_phone: Sequence[int]) -> None:
        super().__init__(SUMMARY, sum(per_phone))
        self.per_phone = list(per_phone)

    def forward(self, summary: Tensor, phones: Tensor) -> Tensor:  # type: ignore[override]
        blocks = torch.split(super().forward(summary), self.per_phone, 1)
        shares = torch.split(phones, [1] * len(blocks), 1)
        return torch.cat([b.softmax(1) * share for b, share in zip(blocks, shares, strict=True)], 1)


class PosteriorgramHead(nn.Module):
    """Whisper's upper layers mend a wrong sound from the word around it, and its lower ones do not.

    So beside the main listener, each layer has a small one that gives a second opinion.
    """

    def __init__(self, features: int, layers: int, states_per_phone: Sequence[int]) -> None:
        super().__init__()
        self.layer_width = features // layers
        self.main = Listener(features, 320, SUMMARY)
        self.by_layer = nn.ModuleList(Listener(self.layer_width, 192, 64) for _ in range(layers))
        self.stress = nn.Linear(SUMMARY, 1)
        self.states = States(states_per_phone)

    def second_listeners(self, features: Tensor) -> Iterator[tuple[Listener, Tensor]]:
        """Each with its own layer's features."""
        listeners = cast(Iterable[Listener], self.by_layer)
        return zip(listeners, torch.split(features, self.layer_width, -1), strict=True)

    def forward(self, features: Tensor) -> tuple[Tensor, ...]:
        """The summary, the stress, and each listener's phones."""
        summary = self.main(features)
        logits = [self.main.phones(summary)]
        logits += [each.phones(each(layer)) for each, layer in self.second_listeners(features)]
        return summary, self.stress(summary)[:, 0], *(each.softmax(1) for each in logits)
