"""One word sound by sound, and everything that each scorer said of the take."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from pronounce.practice import activities
from pronounce.practice.controller import Controller
from pronounce.scoring.result import PhoneResult, Result, WordResult
from pronounce.tui.canvas import FLAG, QUIET, WARNING, lines, meter
from pronounce.tui.dialog import Dialog, footer, title
from pronounce.tui.messages import prose
from pronounce.tui.sentence import transcription
from pronounce.wording.figures import scorer_lines
from pronounce.wording.sounds import transcribe
from pronounce.wording.words import word_tips


class DetailsScreen(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", priority=True, id="previous_word"),
        Binding("right", "step(1)", priority=True, id="next_word"),
        Binding("w", "hear(1)", id="word"),
        Binding("l", f"hear({activities.SLOW})", id="slow"),
        Binding("enter", "dismiss", id="details"),
    ]

    def __init__(self, controller: Controller, labels: dict[str, str]) -> None:
        super().__init__()
        self.controller, self.state = controller, controller.state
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
        self.state.exercise.step_word(step)
        for details in self.query("#details").results(Static):
            details.update(self._content())

    def action_hear(self, speed: float) -> None:
        self.controller.start(activities.hear_word(speed))

    def _content(self) -> Content:
        exercise = self.state.exercise
        rows = list(self._word(exercise.words[exercise.word])) if exercise.words else []
        if exercise.result:
            rows += [Content(), *_scorers(exercise.result)]
        return lines(rows)

    def _word(self, word: WordResult) -> Iterator[Content]:
        plain = self.state.config.ascii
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
        for tip in word_tips(word):
            yield Content("\n" + prose(self.state, tip))


def _heard(phone: PhoneResult, stress: int, plain: bool) -> str:
    heard = transcribe([phone.heard], stress, plain) if phone.heard else "dropped" * phone.dropped
    return f"{heard} + {transcribe([phone.added], 0, plain)}" if phone.added else heard


def _scorers(result: Result) -> Iterator[Content]:
    for name, line in scorer_lines(result):
        style = WARNING if name in result.failed else QUIET if name in result.skipped else ""
        yield Content.assemble((f"{name:<11} ", "bold"), (line, style))
