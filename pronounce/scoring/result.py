"""What a take is told, the same on the screen, in JSON and in the history.

Scores run from 0 to 100, differences from 0 to 1, and times are seconds in the audio as given.
What was not measured is None.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeAlias

import msgspec

if TYPE_CHECKING:  # the history reads results without loading the text rules
    from pronounce.text.script import Pronunciation

Score: TypeAlias = Annotated[float, msgspec.Meta(ge=0, le=100)]
Difference: TypeAlias = Annotated[float, msgspec.Meta(ge=0, le=1)]
Status: TypeAlias = Literal["ok", "no_speech", "off_script", "error"]

FLAG_AT = 0.5


class PhoneResult(msgspec.Struct, kw_only=True):
    expected: str
    heard: str | None = None
    """The phone that was said; None if it was dropped, or not measured."""
    dropped: bool = False
    added: str | None = None
    """A sound that was put in after this one, like the vowel in "desk-u"."""
    score: Score | None = None
    start: float | None = None
    end: float | None = None


class SyllableResult(msgspec.Struct, kw_only=True):
    text: str
    stress: int = 0
    """As expected: 1 primary, 2 secondary, 0 none."""
    flagged: bool = False
    difference: Difference | None = None
    tip: str | None = None
    """For a flagged syllable, one line on its worst phone."""
    start: float | None = None
    end: float | None = None
    phones: list[PhoneResult]


class StressResult(msgspec.Struct):
    """Which syllable of a word should carry the stress and which did, counted from 0."""

    expected: int
    heard: int


class WordResult(msgspec.Struct, kw_only=True):
    text: str
    status: Literal["ok", "mispronounced", "omitted"]
    score: Score | None = None
    start: float | None = None
    end: float | None = None
    guessed: bool = False
    """Its pronunciation is a guess, so it is neither flagged nor counted in the score."""
    unsure: bool = False
    """In a transcript, it may not be the word that was meant."""
    stress: StressResult | None = None
    """Given only where the measurement is clear."""
    syllables: list[SyllableResult]


class Region(msgspec.Struct):
    """A stretch whose difference is 0.5 or more, with its highest."""

    start: float
    end: float
    difference: Difference


class Insertion(msgspec.Struct, kw_only=True):
    """Speech that is not in the text."""

    after: int
    """The word before it, counted from 0, or -1 at the start."""
    kind: Literal["word", "repetition", "filler"]
    text: str | None = None
    start: float
    end: float


class Remark(msgspec.Struct, kw_only=True):
    """Something about the melody, the pauses or the pace."""

    kind: str
    """flat, ending, emphasis, pause, choppy, fast, slow or fillers. More may come."""
    word: int | None = None
    """Counted from 0; for a pause, the word before it. None if it is about the whole take."""
    start: float
    end: float
    message: str
    minor: bool = False
    """It is only advice, and the take can still be done."""


class Delivery(msgspec.Struct, kw_only=True):
    words_per_minute: int | None
    pitch_range: float | None
    """In semitones."""
    pauses: int
    fillers: int


class Notice(msgspec.Struct):
    """A fault of the recording, not of the speaker."""

    kind: Literal["clipped", "faint", "noisy", "overflow"]
    message: str


class Result(msgspec.Struct, kw_only=True):
    """One scored recording."""

    schema: Literal[1] = 1
    audio: str | None = None
    text: str | None = None
    transcribed: bool = False
    """No text was given, so `text` is what was heard."""
    reference: str | None = None
    """The model recording, as given."""
    status: Status
    error: str | None = None
    done: bool = False
    """Whether the take passes: see `pronounce.scoring.done`."""
    score: Score | None = None
    scored_by: str | None = None
    models: str | None = None
    """Identifies the weights: compare scores only where it is the same."""
    seconds: float | None = None
    point: tuple[float, float] | None = None
    """The take on the map. The model is the origin; natives lie within about 0.2 of it."""
    notices: list[Notice] = []
    regions: list[Region] = []
    words: list[WordResult] = []
    insertions: list[Insertion] = []
    remarks: list[Remark] = []
    """At most two, the most useful first."""
    delivery: Delivery | None = None
    focus: list[str] = []
    """Up to three sounds that would gain most from work, even where nothing is flagged."""
    scorers: dict[str, dict[str, Any]] = {}
    """Each scorer's own figures."""
    skipped: dict[str, str] = {}
    """Scorers that did not apply, and why."""
    failed: dict[str, str] = {}
    """Scorers that broke, and how."""
    extra: dict[str, Any] = {}
    """A manifest's other columns."""

    def to_json(self) -> str:
        return msgspec.json.encode(self).decode()


def unmeasured_word(
    text: str, pronunciation: "Pronunciation", status: Literal["ok", "omitted"]
) -> WordResult:
    syllables = [
        SyllableResult(
            text=syllable.text,
            stress=syllable.stress,
            phones=[PhoneResult(expected=phone) for phone in syllable.phones],
        )
        for syllable in pronunciation.syllables
    ]
    return WordResult(text=text, status=status, syllables=syllables)


def worst_phone(phones: Iterable[PhoneResult]) -> PhoneResult:
    """Stored histories hold totals counted by this rule, so a change needs a migration."""
    return min(phones, key=lambda phone: (phone.score or 0, phone.heard == phone.expected))
