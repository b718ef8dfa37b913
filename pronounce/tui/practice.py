"""The practice screen: its parts, and what each key sets going."""

from collections.abc import Mapping

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from pronounce.deck import Deck
from pronounce.practice import activities
from pronounce.practice.controller import Controller
from pronounce.practice.decks import TALK
from pronounce.practice.run_through import guessed_words
from pronounce.practice.steps import Activity, Steps
from pronounce.tui import keys, messages
from pronounce.tui.canvas import hints, lines
from pronounce.tui.sentence import SentenceView
from pronounce.tui.signal import SignalView
from pronounce.tui.trajectory import MapView
from pronounce.tui.view import View

METER_SECONDS = 1 / 15
ADVICE_ROWS = 4
WHILE_RECORDING = {"record", "shadow", "hands_free", "cancel", "quit"}


class PracticeScreen(Screen[None]):
    BINDINGS = keys.BINDINGS

    def __init__(self, controller: Controller, labels: Mapping[str, str]) -> None:
        super().__init__()
        self.controller, self.state = controller, controller.state
        self.labels = labels
        self._drawn: tuple[object, ...] = ()
        self._phase = self.state.controls.phase

    def compose(self) -> ComposeResult:
        with Horizontal(id="header"):
            yield Static(id="heading")
            yield Static(id="standing")
        yield SentenceView(self.state)
        yield Static(id="translation")
        with Horizontal(id="panels"):
            yield SignalView(self.state)
            yield MapView(self.state)
        yield Static(id="status")
        with VerticalScroll(id="advice-scroll", can_focus=False):
            yield Static(id="advice")
        yield Static(id="hints", classes="hints")

    def on_mount(self) -> None:
        self.query_one("#advice-scroll").styles.height = ADVICE_ROWS
        self.query_one("#advice").styles.min_height = ADVICE_ROWS
        self.redraw()
        self.set_interval(METER_SECONDS, self._tick)

    def on_screen_resume(self) -> None:
        self.redraw()
        self.refresh(layout=True)

    def redraw(self) -> None:
        """Repaint what has changed, and lay the screen out again only if something must move."""
        state, exercise = self.state, self.state.exercise
        self._set("#heading", messages.heading(state))
        self._set("#standing", messages.standing(exercise))
        self._set("#advice", lines(list(messages.advice(state, self.labels))))
        self._set("#hints", self._hints())
        self._draw_status()
        if self._drawn != (drawn := (exercise, *vars(exercise).values(), state.config.ascii)):
            self._drawn = drawn
            self._set("#translation", Content(exercise.sentence.translation or ""))
            self.query("#translation").set(display=bool(exercise.sentence.translation))
            for view in self.query(View):
                view.redraw()

    def _tick(self) -> None:
        """Quick scoring is not announced: that would only flicker, and delay the feedback."""
        before, self._phase = self._phase, self.state.controls.phase
        if (before, self._phase) != ("recording", "scoring"):
            self._draw_status()

    def _draw_status(self) -> None:
        self._set("#status", messages.status(self.state, self.labels))

    def _set(self, selector: str, content: Content) -> None:
        line = self.query_one_optional(selector, Static)
        if line and not (isinstance(line.content, Content) and content.is_same(line.content)):
            line.update(content, layout=selector == "#advice" and _overflows(line, content))

    def _hints(self) -> Content:
        key = self.labels
        words = (key["previous_word"] + key["next_word"], "word")
        pairs = [(key["record"], "record"), (key["model"], "model"), (key["you"], "you")]
        if self.state.session.drill:
            pairs += [(key["slow"], "slow"), (key["drill"], "back to the sentence")]
        elif self.state.session.deck.description == TALK:
            pairs += [words, (key["next"], "next"), (key["run_through"], "run it all")]
        else:
            pairs += [words, (key["next"], "next"), (key["shadow"], "shadow")]
        return hints(*pairs, (key["help"], "help"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A stray key must not cost a take, or play the model into the microphone."""
        recording = self.state.controls.phase == "recording"
        return not recording or action in WHILE_RECORDING or action not in keys.KEYS

    def open_deck(self, deck: Deck | None) -> None:
        if deck:
            self.state.session.open(deck)
            self.controller.start(self.begin_deck)

    async def begin_deck(self, do: Steps) -> None:
        """A new talk's guessed words are offered for correction first."""
        session = self.state.session
        if session.is_new_talk and self.state.saver:
            session.is_new_talk = False
            if (guesses := await guessed_words(session.deck, do)) and self.is_active:
                from pronounce.tui.guesses import GuessesScreen

                screen = GuessesScreen(self.controller, guesses)
                self.app.push_screen(screen, lambda _: self.action_model())
                return
        await activities.hear_model(do)

    def _toggle(self, activity: Activity) -> None:
        controls = self.state.controls
        if controls.phase == "recording":
            controls.stop()
        elif self.state.activity is activity and controls.phase == "preparing":
            self.controller.cancel()
        else:
            self.controller.start(activity)

    def action_record(self) -> None:
        self._toggle(activities.record)

    def action_shadow(self) -> None:
        self._toggle(activities.shadow)

    def action_hands_free(self) -> None:
        if self.state.activity is activities.hands_free:
            self.controller.cancel()
        else:
            self.controller.start(activities.hands_free)

    def action_cancel(self) -> None:
        if self.state.activity is None and self.state.session.drill:
            self.action_drill()
        else:
            self.controller.cancel()

    def action_drill(self) -> None:
        session = self.state.session
        if session.drill:
            session.step(0)
        else:
            session.drill_word()
        self.controller.start(activities.hear_model)

    def action_model(self) -> None:
        self.controller.start(activities.hear_model)

    def action_you(self) -> None:
        self.controller.start(activities.hear_yourself)

    def action_better(self) -> None:
        self.controller.start(activities.hear_better)

    def action_word(self) -> None:
        self.controller.start(activities.hear_word(1))

    def action_slow(self) -> None:
        self.controller.start(activities.hear_word(activities.SLOW))

    def action_intonation(self) -> None:
        self.query_one(SignalView).toggle()

    def action_scorer(self) -> None:
        self.controller.start(activities.swap_scorer)

    def action_previous_word(self) -> None:
        self.state.exercise.step_word(-1)
        self.redraw()

    def action_next_word(self) -> None:
        self.state.exercise.step_word(1)
        self.redraw()

    def action_earlier_take(self) -> None:
        self.state.exercise.step_take(-1)
        self.redraw()

    def action_later_take(self) -> None:
        self.state.exercise.step_take(1)
        self.redraw()

    def action_next(self) -> None:
        self.state.session.step(1)
        self.controller.start(activities.hear_model)

    def action_previous(self) -> None:
        self.state.session.step(-1)
        self.controller.start(activities.hear_model)

    def on_sentence_view_clicked(self, event: SentenceView.Clicked) -> None:
        if self.check_action("word", ()) and event.word < self.state.exercise.length:
            self.state.exercise.word = event.word
            self.action_word()

    def on_map_view_clicked(self, event: MapView.Clicked) -> None:
        exercise = self.state.exercise
        if self.check_action("you", ()) and event.take < len(exercise.takes):
            exercise.show(exercise.takes[event.take])
            self.action_you()


def _overflows(line: Static, content: Content) -> bool:
    """Whether it needs, or has needed, more rows than it has without scrolling."""
    rows = content.get_height(line.styles.get_rules(), line.size.width or 1)
    return max(rows, line.size.height) > ADVICE_ROWS
