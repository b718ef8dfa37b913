"""From a text's phones to how natives' posteriorgram of them looks, and how long each lasts."""

from torch import Tensor, nn
from torch.nn import functional

from pronounce.plugin import SILENCE
from pronounce_dtw.model_reading import PARTS, REACH

WIDTH = 128
SUMMARY = 64


class ModelReader(nn.Module):
    def __init__(self, states: int) -> None:
        super().__init__()
        self.columns = nn.ModuleList(nn.Embedding(size, WIDTH) for size in (SILENCE + 1, 3, 4))
        self.context = nn.ModuleList(nn.Conv1d(WIDTH, WIDTH, 3, padding=1) for _ in range(REACH))
        self.parts, self.length = nn.Linear(WIDTH, PARTS * SUMMARY), nn.Linear(WIDTH, 1)
        self.states = nn.Linear(SUMMARY, states)

    def read(self, phones: Tensor) -> tuple[Tensor, Tensor]:
        """A summary of each part of each phone, and the log of the phone's length in frames."""
        column, stress, place = (each(phones[:, n]) for n, each in enumerate(self.columns))
        hidden = (column + stress / 2 + place / 2).T[None]
        for mix in self.context:
            hidden = hidden + functional.gelu(mix(hidden))
        hidden = hidden[0].T
        return self.parts(hidden).view(-1, PARTS, SUMMARY), self.length(hidden)[:, 0]

    def forward(self, phones: Tensor) -> tuple[Tensor, Tensor]:
        summaries, lengths = self.read(phones)
        return self.states(summaries).softmax(-1), lengths.exp()
