"""The practice screen: its parts, and what each key sets going."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from pronounce.practice import activities
from pronounce.practice.decks import Deck
from pronounce.practice.tutor import Activity, Tutor
from pronounce.tui import keys, messages
from pronounce.tui.canvas import hints, lines
from pronounce.tui.sentence import SentenceView
from pronounce.tui.signal import SignalView
from pronounce.tui.trajectory import MapView
from pronounce.tui.view import View

METER_SECONDS = 1 / 15
WHILE_RECORDING = {"record", "shadow", "hands_free", "cancel", "quit"}


class PracticeScreen(Screen[None]):
    BINDINGS = keys.BINDINGS

    def __init__(self, tutor: Tutor, labels: Mapping[str, str]) -> None:
        super().__init__()
        self.tutor = tutor
        self.labels = labels

    def compose(self) -> ComposeResult:
        with Horizontal(id="header"):
            yield Static(id="heading")
            yield Static(id="standing")
        yield SentenceView(self.tutor)
        with Horizontal(id="panels"):
            yield SignalView(self.tutor)
            yield MapView(self.tutor)
        yield Static(id="status")
        with VerticalScroll(id="advice-scroll", can_focus=False):
            yield Static(id="advice")
        yield Static(id="hints", classes="hints")

    def on_mount(self) -> None:
        self.redraw()
        self.set_interval(METER_SECONDS, self._draw_status)

    def on_resize(self) -> None:
        self.redraw()

    def on_screen_resume(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        self._set("#heading", messages.heading(self.tutor))
        self._set("#standing", messages.standing(self.tutor.session.exercise))
        self._set("#advice", lines(list(messages.advice(self.tutor))))
        self._set("#hints", self._hints())
        self._draw_status()
        for view in self.query(View):
            view.refresh(layout=isinstance(view, SentenceView))
        self.query_one(MapView).caption()

    def _draw_status(self) -> None:
        self._set("#status", messages.status(self.tutor, self.labels), layout=False)

    def _set(self, selector: str, content: Content, layout: bool = True) -> None:
        widget = self.query_one_optional(selector, Static)
        if widget and not (isinstance(widget.content, Content) and content.is_same(widget.content)):
            widget.update(content, layout=layout)

    def _hints(self) -> Content:
        key = self.labels
        words = (key["previous_word"] + key["next_word"], "word")
        pairs = [(key["record"], "record"), (key["model"], "model"), (key["you"], "you")]
        if self.tutor.session.drill:
            pairs += [(key["slow"], "slow"), (key["drill"], "back to the sentence")]
        else:
            pairs += [words, (key["next"], "next"), (key["shadow"], "shadow")]
        return hints(*pairs, (key["help"], "help"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A stray key must not cost a take, or play the model into the microphone."""
        recording = self.tutor.controls.phase == "recording"
        return not recording or action in WHILE_RECORDING or action not in keys.KEYS

    def open_deck(self, deck: Deck | None) -> None:
        if deck:
            self.tutor.session.open(deck)
            self.tutor.start(activities.arrive)

    def _toggle(self, activity: Activity) -> None:
        controls = self.tutor.controls
        if controls.phase == "recording" or (
            self.tutor.activity is activity and controls.phase != "scoring"
        ):
            controls.stopped.set()
        else:
            self.tutor.start(activity)

    def action_record(self) -> None:
        self._toggle(activities.record)

    def action_shadow(self) -> None:
        self._toggle(activities.shadow)

    def action_hands_free(self) -> None:
        if self.tutor.activity is activities.hands_free:
            self.tutor.controls.cancel()
        else:
            self.tutor.start(activities.hands_free)

    def action_cancel(self) -> None:
        if self.tutor.activity is None and self.tutor.session.drill:
            self.action_drill()
        else:
            self.tutor.controls.cancel()

    def action_drill(self) -> None:
        session = self.tutor.session
        if session.drill:
            session.step(0)
        else:
            session.drill_word()
        self.tutor.start(activities.hear_model)

    def action_model(self) -> None:
        self.tutor.start(activities.hear_model)

    def action_you(self) -> None:
        self.tutor.start(activities.hear_yourself)

    def action_word(self) -> None:
        self.tutor.start(activities.hear_word(1))

    def action_slow(self) -> None:
        self.tutor.start(activities.hear_word(activities.SLOW))

    def action_intonation(self) -> None:
        self.query_one(SignalView).toggle()

    def action_scorer(self) -> None:
        self.tutor.start(activities.swap_scorer)

    def action_previous_word(self) -> None:
        self.tutor.session.exercise.step_word(-1)
        self.redraw()

    def action_next_word(self) -> None:
        self.tutor.session.exercise.step_word(1)
        self.redraw()

    def action_earlier_take(self) -> None:
        self.tutor.session.exercise.step_take(-1)
        self.redraw()

    def action_later_take(self) -> None:
        self.tutor.session.exercise.step_take(1)
        self.redraw()

    def action_next(self) -> None:
        self.tutor.session.step(1)
        self.tutor.start(activities.arrive)

    def action_previous(self) -> None:
        self.tutor.session.step(-1)
        self.tutor.start(activities.arrive)

    def on_sentence_view_clicked(self, event: SentenceView.Clicked) -> None:
        if self.check_action("word", ()):
            self.tutor.session.exercise.word = event.word
            self.action_word()

    def on_map_view_clicked(self, event: MapView.Clicked) -> None:
        if self.check_action("you", ()):
            exercise = self.tutor.session.exercise
            exercise.show(exercise.takes[event.take])
            self.action_you()
