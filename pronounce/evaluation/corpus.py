"""Folders of recordings with their texts and, for learners, the experts' marks."""

from pathlib import Path
from typing import Any

import msgspec

from pronounce.errors import InputError
from pronounce.textfile import read_text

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
    sex: str | None = None
    """`f` or `m`."""
    total: float | None = None
    accuracy: float | None = None
    fluency: float | None = None
    prosodic: float | None = None
    words: list[RatedWord] = []
    raters: dict[str, list[float]] = {}

    @property
    def phones(self) -> str | None:
        """The phones that the experts marked, in the form that `--phones` takes."""
        # Without the stress digits, which corpora give unreliably.
        return " | ".join(" ".join(p.rstrip("012") for p in w.phones) for w in self.words) or None


def read_corpus(folder: Path) -> list[Utterance]:
    """The folder's utterances, with absolute audio paths.

    The folder holds `utterances.jsonl`, or is the `train` or `test` folder of speechocean762.
    """
    listing = folder / "utterances.jsonl"
    if listing.exists():
        home, records = folder.resolve(), _listed(listing)
    elif (folder / "wav.scp").exists():
        home, records = folder.resolve().parent, _speechocean(folder.resolve())
    elif (folder / "test" / "wav.scp").exists():
        raise InputError(f"name one part of the corpus, such as {folder / 'test'}")
    else:
        raise InputError(f"{folder} is not a corpus: it has no utterances.jsonl and no wav.scp")
    utterances = [_utterance(record, where, home) for where, record in records.items()]
    if not utterances:
        raise InputError(f"{folder} lists no recordings")
    return utterances


def _utterance(record: object, where: str, home: Path) -> Utterance:
    try:
        utterance = msgspec.convert(record, Utterance, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{where}: {error}") from error
    for word in utterance.words:
        if len(word.phones) != len(word.phones_accuracy):
            raise InputError(f"{where}: {word.text!r} needs one mark for each of its phones")
    utterance.audio = str(home / utterance.audio)
    return utterance


def _json(text: str, where: object, kind: Any = Any) -> Any:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        raise InputError(f"{where}: {error}") from error


def _listed(listing: Path) -> dict[str, object]:
    lines = enumerate(read_text(listing).split("\n"), 1)
    places = {f"{listing}, line {number}": line for number, line in lines if line.strip()}
    return {where: _json(line, where) for where, line in places.items()}


def _speechocean(part: Path) -> dict[str, object]:
    marks_file = part.parent / "resource" / "scores.json"
    marks = _json(read_text(marks_file), marks_file, dict[str, dict[str, Any]])
    texts, speakers = _kaldi_table(part / "text"), _kaldi_table(part / "utt2spk")
    ages, sexes = (
        _kaldi_table(file) if file.exists() else {}
        for file in (part / "spk2age", part / "spk2gender")
    )
    records: dict[str, object] = {}
    for name, audio in _kaldi_table(part / "wav.scp").items():
        try:
            speaker = speakers[name]
            records[f"{part}, recording {name}"] = marks[name] | {
                "audio": audio,
                "text": texts[name],
                "speaker": speaker,
                "age": ages.get(speaker),
                "sex": sexes.get(speaker),
                "words": [_speechocean_word(word) for word in marks[name]["words"]],
            }
        except (KeyError, TypeError) as error:
            raise InputError(
                f"{part}: recording {name} lacks its text, speaker or marks in {marks_file.name}"
            ) from error
    return records


def _speechocean_word(word: dict[str, Any]) -> dict[str, Any]:
    # Some releases write the phones as one string and some as a list.
    phones = word["phones"].split() if isinstance(word["phones"], str) else word["phones"]
    return word | {"phones": phones, "phones_accuracy": word["phones-accuracy"]}


def _kaldi_table(file: Path) -> dict[str, str]:
    """A name, then its value, on each line."""
    rows = (line.strip().split(maxsplit=1) for line in read_text(file).split("\n"))
    return {row[0]: row[1] for row in rows if len(row) == 2}
