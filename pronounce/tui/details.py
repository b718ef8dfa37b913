"""One word sound by sound, and everything that each scorer said of the take."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from pronounce.practice import activities
from pronounce.practice.tutor import Tutor
from pronounce.scoring.result import PhoneResult, Result, WordResult
from pronounce.tui.canvas import FLAG, QUIET, WARNING, lines, meter
from pronounce.tui.dialog import Dialog, footer, title
from pronounce.tui.messages import tips
from pronounce.tui.plain import transcribe, without_ipa
from pronounce.tui.sentence import transcription

LONGEST_FIGURE = 200


class DetailsScreen(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", priority=True, id="previous_word"),
        Binding("right", "step(1)", priority=True, id="next_word"),
        Binding("w", "hear(1)", id="word"),
        Binding("l", f"hear({activities.SLOW})", id="slow"),
        Binding("enter", "dismiss", id="details"),
    ]

    def __init__(self, tutor: Tutor, labels: dict[str, str]) -> None:
        super().__init__()
        self.tutor = tutor
        self.labels = labels

    def compose(self) -> ComposeResult:
        key = self.labels
        yield title("Sounds and scores")
        with VerticalScroll(classes="page"):
            yield Static(self._content(), id="details")
        yield footer(
            (key["previous_word"] + key["next_word"], "word"),
            (key["word"], "hear"),
            (key["slow"], "slowly"),
        )

    def action_step(self, step: int) -> None:
        self.tutor.session.exercise.step_word(step)
        self.query_one("#details", Static).update(self._content())

    def action_hear(self, speed: float) -> None:
        self.tutor.start(activities.hear_word(speed))

    def _content(self) -> Content:
        exercise = self.tutor.session.exercise
        rows = list(self._word(exercise.words[exercise.word])) if exercise.words else []
        if exercise.result:
            rows += [Content(), *_scorers(exercise.result)]
        return lines(rows)

    def _word(self, word: WordResult) -> Iterator[Content]:
        plain = self.tutor.config.ascii
        score = "" if word.score is None else f"   {word.score:.0f}"
        yield Content.assemble((word.text, "bold"), "   ", transcription(word, plain), score)
        yield Content()
        yield Content.styled(f"   {'syllable':<12}{'sound':<8}{'heard':<12}score", QUIET)
        for syllable in word.syllables:
            for index, phone in enumerate(syllable.phones):
                name = "" if index else syllable.text
                expected = transcribe([phone.expected], syllable.stress, plain)
                heard = _heard(phone, syllable.stress, plain)
                bar = (
                    "" if phone.score is None else f"{phone.score:3.0f} {meter(phone.score / 100)}"
                )
                mark = " ^ " if syllable.flagged else "   "
                row = f"{mark}{name:<12}{expected:<8}{heard:<12}{bar}"
                yield Content.styled(row, FLAG if syllable.flagged else "")
        for tip in tips(word):
            yield Content("\n" + (without_ipa(tip) if plain else tip))


def _heard(phone: PhoneResult, stress: int, plain: bool) -> str:
    heard = transcribe([phone.heard], stress, plain) if phone.heard else "dropped" * phone.dropped
    return f"{heard} + {transcribe([phone.added], 0, plain)}" if phone.added else heard


def _scorers(result: Result) -> Iterator[Content]:
    for name, figures in result.scorers.items():
        text = ", ".join(
            f"{key} {_figure(value)[:LONGEST_FIGURE]}" for key, value in figures.items()
        )
        yield Content.assemble((f"{name:<11} ", "bold"), text)
    for name, why in result.skipped.items():
        yield Content.assemble((f"{name:<11} ", "bold"), (f"skipped: {why}", QUIET))
    for name, why in result.failed.items():
        yield Content.assemble((f"{name:<11} ", "bold"), (f"failed: {why}", WARNING))


def _figure(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.0f}" if abs(value) >= 10 else f"{value:.2f}"
    if isinstance(value, list | tuple):
        return f"({' '.join(map(_figure, value))})"
    return str(value) if isinstance(value, str) and value.isprintable() else repr(value)
