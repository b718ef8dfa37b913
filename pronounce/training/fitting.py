"""The training loop that every head shares."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import torch
from torch import Tensor, nn

from pronounce.progress import Progress, quiet

Network = TypeVar("Network", bound=nn.Module)

_seeding = threading.Lock()


def seeded(seed: int, build: Callable[[], Network]) -> Network:
    """A network with the same first weights every time, whatever other threads are doing."""
    with _seeding:
        torch.manual_seed(seed)
        return build()


@dataclass(frozen=True)
class Fitting:
    name: str
    steps: int
    learning_rate: float = 4e-3
    weight_decay: float = 0.3
    device: str = "cpu"
    progress: Progress = quiet

    def run(self, network: Network, loss: Callable[[], Tensor]) -> Network:
        """Lower `loss`, which draws a new batch each time it is called."""
        network.to(self.device).train()
        optimiser = torch.optim.AdamW(
            network.parameters(), self.learning_rate, weight_decay=self.weight_decay, fused=True
        )
        for step in range(self.steps):
            share = (step + 0.5) / self.steps
            optimiser.param_groups[0]["lr"] = self.learning_rate * min(share * 15, 1.01 - share)
            optimiser.zero_grad()
            torch.autograd.backward(loss())
            nn.utils.clip_grad_norm_(network.parameters(), 2.0)
            optimiser.step()
            self.progress(f"Training {self.name}", step + 1, self.steps)
        return network.cpu().eval().requires_grad_(False)


def speaker_folds(speakers: Sequence[str], folds: int) -> dict[str, int]:
    """Deal the speakers into folds, so that no voice is on both sides of a split."""
    return {speaker: place % folds for place, speaker in enumerate(sorted(set(speakers)))}
