"""Folders of recordings with their texts and, for learners, the experts' marks."""

from pathlib import Path

import msgspec

from pronounce.errors import InputError

MARKED_BELOW = 1.5
"""A phone counts as marked wrong when the experts' mean, from 0 to 2, is under this."""


class RatedWord(msgspec.Struct, kw_only=True):
    text: str
    phones: list[str]
    phones_accuracy: list[float]
    accuracy: float | None = None
    stress: float | None = None
    total: float | None = None
    raters: dict[str, list[float]] = {}


class Utterance(msgspec.Struct, kw_only=True):
    audio: str
    text: str
    speaker: str
    native: bool = False
    age: int | None = None
    total: float | None = None
    accuracy: float | None = None
    fluency: float | None = None
    prosodic: float | None = None
    words: list[RatedWord] = []
    raters: dict[str, list[float]] = {}

    @property
    def phones(self) -> str | None:
        """The phones that the experts marked, in the form that `--phones` takes."""
        return " | ".join(" ".join(word.phones) for word in self.words) or None


def read_corpus(folder: Path) -> list[Utterance]:
    """The folder's utterances, with absolute audio paths."""
    listing = folder / "utterances.jsonl"
    try:
        utterances = msgspec.json.Decoder(Utterance).decode_lines(listing.read_bytes())
    except (OSError, msgspec.DecodeError) as error:
        raise InputError(f"cannot read {listing}: {error}") from error
    for utterance in utterances:
        utterance.audio = str(folder.resolve() / utterance.audio)
    return utterances
