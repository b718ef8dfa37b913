"""The result's `models`: it changes with all that moves a score, and with nothing else."""

import dataclasses
import zlib
from collections.abc import Iterable
from pathlib import Path

import msgspec

from pronounce.scoring.scorer import Scorer

RULES = 2
"""Raised when a change to the code moves scores."""
NOT_WEIGHTS = ("", ".md", ".py")


def weights_id(models: Path, device: str) -> str:
    """The heads name the encoder by its hash, and it is checked against that before it is used."""
    checksum = zlib.crc32(f"{RULES} {'int8' if device == 'cpu' else 'float32'}".encode())
    for file in sorted(models.glob("*")):
        if file.is_file() and file.suffix not in NOT_WEIGHTS:
            checksum = zlib.crc32(file.read_bytes(), checksum)
    return f"{checksum:08x}"


def models_id(weights: str, scorers: Iterable[Scorer]) -> str:
    """With a second part if any of these scorers is set to score otherwise than by default."""
    changed = {
        f"{scorer.name}.{field.name}": repr(value)
        for scorer in scorers
        for field in dataclasses.fields(scorer.settings)
        if (value := getattr(scorer.settings, field.name)) != _default(field)
        and not field.metadata.get("for_training")
    }
    if not changed:
        return weights
    return f"{weights}-{zlib.crc32(msgspec.json.encode(changed, order='sorted')):08x}"


def _default(field: "dataclasses.Field[object]") -> object:
    return field.default_factory() if callable(field.default_factory) else field.default
