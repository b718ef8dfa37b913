"""Answer a question, and see what was heard."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Input, Static

from pronounce.deck import Sentence
from pronounce.errors import InputError
from pronounce.practice import activities
from pronounce.practice.answering import Answering
from pronounce.practice.controller import Controller
from pronounce.practice.session import Exercise
from pronounce.tui import messages
from pronounce.tui.canvas import FLAG, QUIET, WARNING, hints, lines, meter
from pronounce.tui.dialog import Dialog, heading
from pronounce.tui.sentence import SentenceView
from pronounce.wording import takes

NO_ANSWER = Exercise(Sentence(""))
WHILE_RECORDING = {"record", "leave"}


class TranscriptView(SentenceView):
    def __init__(self, controller: Controller, answering: Answering) -> None:
        super().__init__(controller.state)
        self.answering = answering

    @property
    def exercise(self) -> Exercise:
        return self.answering.answer or NO_ANSWER


class AnswerScreen(Dialog):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "record", id="record"),
        Binding("left", "step_word(-1)", id="previous_word"),
        Binding("right", "step_word(1)", id="next_word"),
        Binding("n", "step_question(1)", id="next"),
        Binding("p", "step_question(-1)", id="previous"),
        Binding("tab", "topic", priority=True),
        Binding("m", "question", id="model"),
        Binding("y", "you", id="you"),
        Binding("w", "word", id="word"),
        Binding("f", "correct", id="correct"),
        Binding("enter", "practise"),
        Binding("escape,q", "leave"),
    ]

    def __init__(self, controller: Controller, labels: dict[str, str], answering: Answering):
        super().__init__()
        self.controller, self.state, self.labels = controller, controller.state, labels
        self.answering = answering
        self.transcript = TranscriptView(controller, answering)
        self.box = Input(compact=True, max_length=200, placeholder="Nothing was said here")
        self.box.display = False
        self._drawn: tuple[object, ...] = ()

    def compose(self) -> ComposeResult:
        yield Static(classes="title")
        with Vertical(classes="page"):
            yield Static(id="question")
            yield self.transcript
            yield Static(id="status")
            yield self.box
            with VerticalScroll(id="advice-scroll", can_focus=False):
                yield Static(id="advice")
        yield Static(classes="hints")

    def on_mount(self) -> None:
        self.action_question()
        self.set_interval(1 / 15, self._redraw)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A stray key must not cost an answer."""
        if self.box.display:
            return action == "leave"
        return self.state.controls.phase != "recording" or action in WHILE_RECORDING

    def action_record(self) -> None:
        if self.state.controls.phase == "recording":
            self.state.controls.stop()
        elif self.state.activity != self.answering.record:
            self.controller.start(self.answering.record)

    def action_leave(self) -> None:
        if self.box.display:
            self._close_box()
            return
        was_recording = self.state.controls.phase == "recording"
        self.controller.cancel()
        if not was_recording:
            self.dismiss()

    def action_step_word(self, step: int) -> None:
        if (answer := self.answering.answer) and answer.words:
            answer.step_word(step)

    def action_step_question(self, step: int) -> None:
        self.answering.questions.step(step)
        self.action_question()

    def action_topic(self) -> None:
        self.answering.next_topic()
        self.action_question()

    def action_question(self) -> None:
        self.controller.start(partial(activities.hear_sentence, self.answering.question))
        self._redraw()

    def action_you(self) -> None:
        self.controller.start(self.answering.hear_yourself)

    def action_word(self) -> None:
        self.controller.start(self.answering.hear_word)

    def action_correct(self) -> None:
        answer = self.answering.answer
        if answer and answer.words and self.state.controls.phase != "scoring":
            self.box.value, self.box.display = answer.words[answer.word].text, True
            self.set_focus(self.box)
            self.box.select_all()

    def action_practise(self) -> None:
        try:
            self.dismiss(self.answering.practice_sentence())
        except InputError as error:
            self.state.problem = str(error)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self.box.display:
            self._close_box()
            self.controller.start(partial(self.answering.correct, event.value))

    def on_sentence_view_clicked(self, event: SentenceView.Clicked) -> None:
        if (answer := self.answering.answer) and self.check_action("word", ()):
            answer.word = min(event.word, answer.length - 1)
            self.action_word()

    def _close_box(self) -> None:
        self.box.display = False
        self.set_focus(None)

    def _redraw(self) -> None:
        questions, answer = self.answering.questions, self.answering.answer
        self.write("#status", self._status())
        advice = lines(list(self._advice()))
        now = (self.answering.question, answer, answer and answer.word, self.box.display)
        if self._drawn != (drawn := (*now, advice.plain)) and self.query("#advice"):
            self._drawn = drawn
            place = f"{questions.position + 1}/{len(questions.deck.sentences)}"
            self.write(".title", heading(f"{questions.deck.title} · {place}"))
            self.write("#question", Content.styled(self.answering.question.text, "bold"))
            self.write(".hints", self._hints())
            self.query_one("#advice", Static).update(advice)
            self.transcript.redraw()

    def _status(self) -> Content:
        controls, key = self.state.controls, self.labels["record"]
        result = answer.result if (answer := self.answering.answer) else None
        if self.box.display:
            return Content("What did you really say? Leave it empty to take the word out.")
        if controls.phase == "recording":
            ending = (f"  Answer, then press {key}.", QUIET)
            return Content.assemble(("● recording ", f"bold {FLAG}"), meter(controls.level), ending)
        if self.state.loading:
            return messages.loading(*self.state.loading)
        if controls.phase == "scoring":
            return Content.styled("Scoring…", QUIET)
        if controls.phase == "preparing" and self.state.activity == self.answering.record:
            return Content.styled("Getting ready…", QUIET)
        if result is None:
            return Content.styled(f"Press {key}, and answer in your own words.", QUIET)
        if result.status != "ok":
            return Content.styled(takes.verdict(result), WARNING)
        score = "no score" if result.score is None else f"score {result.score:.0f}"
        return Content.assemble((score, "bold"), "   ", takes.verdict(result))

    def _advice(self) -> Iterator[Content]:
        answer = self.answering.answer or NO_ANSWER
        yield from messages.feedback(self.state, answer)
        if answer.words:
            key = self.labels["correct"]
            yield Content.styled(
                f"If a word is not what you said, press {key} on it. "
                "A misheard word is often one that was not clear.",
                QUIET,
            )

    def _hints(self) -> Content:
        key, answer = self.labels, self.answering.answer
        if self.box.display:
            return hints(("enter", "score again"), ("esc", "back"))
        if answer and answer.words:
            words = (key["previous_word"] + key["next_word"], "word")
            pairs = [words, (key["word"], "hear"), (key["correct"], "fix"), ("enter", "practise")]
        else:
            pairs = [(key["model"], "hear it"), ("tab", "topic")]
        return hints((key["record"], "answer"), *pairs, (key["next"], "next"), ("esc", "back"))
