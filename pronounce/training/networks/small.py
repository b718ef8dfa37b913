"""The network behind each of the core's small decisions: extra speech, and stress."""

from torch import Tensor, nn


class Weigher(nn.Sequential):
    """Rows of measures in, a logit for each row out."""

    def __init__(self, measures: int, width: int = 48) -> None:
        super().__init__(
            nn.Linear(measures, width),
            nn.GELU(),
            nn.Linear(width, width),
            nn.GELU(),
            nn.Linear(width, 1),
        )

    def forward(self, measures: Tensor) -> Tensor:
        logits: Tensor = super().forward(measures)[..., 0]  # type: ignore[no-untyped-call]
        return logits
