"""After a run-through: its figures, its problem words, and the text with its marks."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static

from pronounce.practice import activities
from pronounce.practice.controller import Controller
from pronounce.practice.run_through import RunThrough
from pronounce.practice.steps import Steps
from pronounce.scoring.result import Insertion, WordResult
from pronounce.talks.summary import Summary
from pronounce.tui.canvas import FLAG, GOOD, QUIET, WARNING, clock, lines
from pronounce.tui.dialog import ListDialog, footer, title
from pronounce.tui.messages import prose, troubles
from pronounce.tui.run_through import RunThroughScreen
from pronounce.tui.sentence import punctuation
from pronounce.wording import takes, words
from pronounce.wording.counts import counted

ASIDE_SECONDS = 1.5
"""Extra speech that is longer is told in seconds."""


class ReportScreen(ListDialog):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("d", "drill", id="drill"),
        Binding("y", "you", id="you"),
        Binding("space", "again", id="record"),
    ]

    def __init__(self, controller: Controller, labels: dict[str, str], run: RunThrough) -> None:
        super().__init__()
        assert run.take
        self.controller, self.state, self.labels = controller, controller.state, labels
        self.run, self.take, self.words = run, run.take, run.words_by_line()
        self.summary = Summary.of(run.take.result)

    def compose(self) -> ComposeResult:
        key = self.labels
        yield title(f"{self.run.deck.title} · run-through")
        with Vertical(classes="page"):
            yield Static(lines(list(self._figures())), id="figures")
            yield OptionList(*self._marked_lines())
            yield Static(id="about")
        yield footer(
            *[(key["drill"], "drill words")] * bool(self.summary.problems),
            ("enter", "practise line"),
            (key["you"], "hear you"),
            (key["record"], "again"),
        )

    def on_mount(self) -> None:
        self.set_interval(0.2, lambda: self.write("#about", self._note()))

    def choose(self, index: int) -> None:
        session, deck = self.state.session, self.run.deck
        session.open(deck)
        session.step(deck.sentences.index(self.run.lines[index]) - session.position)
        self.dismiss()
        self.controller.start(activities.hear_model)

    def action_drill(self) -> None:
        if self.summary.problems:
            self.dismiss(self.run.drill_words(self.summary.problems))

    def action_you(self) -> None:
        async def hear(do: Steps) -> None:
            await do.play([self.take.recording.words(self.words[self.highlighted or 0])])

        self.controller.start(hear)

    def action_again(self) -> None:
        self.hand_over(RunThroughScreen(self.controller, self.labels, RunThrough(self.run.deck)))

    def _figures(self) -> Iterator[Content]:
        summary, result = self.summary, self.take.result
        figures = [
            "no score" if result.score is None else f"score {result.score:.0f}",
            f"time {clock(summary.seconds)}",
            *[f"{summary.words_per_minute} words a minute"] * bool(summary.words_per_minute),
            counted(summary.fillers, "filler"),
        ]
        yield Content.styled("   ".join(figures), "bold")
        skipped = [_shortened(run) for run in summary.skipped]
        stopped = f"; you stopped {counted(summary.not_reached, 'word')} before the end"
        count = counted(sum(map(len, summary.skipped)), "word") + stopped * bool(
            summary.not_reached
        )
        yield _row("Skipped", count, skipped)
        added = [_extra(one).strip("()") for one in summary.added]
        yield _row("Added", f"in {counted(len(added), 'place')}" if added else "nothing", added)
        if problems := [word.text for word in summary.problems]:
            yield _row("Work on", counted(len(problems), "word"), problems, FLAG)
        else:
            yield Content.assemble((f"{'Work on':<9}", QUIET), ("No word was flagged.", GOOD))
        for remark in result.remarks:
            yield Content.assemble((f"{'Voice':<9}", QUIET), remark.message)

    def _marked_lines(self) -> Iterator[Content]:
        """With a mark as well as a colour for each fault."""
        result = self.take.result
        parts = iter(words.in_spoken_order(result.words, result.insertions))
        for line, own in zip(self.run.lines, self.words, strict=True):
            row = []
            for word, (before, after) in zip(own, punctuation(line.text, own), strict=True):
                while isinstance(part := next(parts), Insertion):
                    row.append(_marked_extra(part))
                row.append(Content.assemble(before, _marked(word), after))
            if own is self.words[-1]:
                row += [_marked_extra(part) for part in parts if isinstance(part, Insertion)]
            yield Content(" ").join(row)

    def _note(self) -> Content:
        """What went wrong, and then the tips for the chosen line."""
        problems = [*self.run.troubles, *takes.troubles(self.take.result), *troubles(self.state)]
        rows = [Content.styled(problem, WARNING) for problem in problems]
        for word in self.words[self.highlighted or 0]:
            if word.status == "mispronounced":
                tips = prose(self.state, " ".join(words.word_tips(word)))
                rows.append(Content.assemble((word.text, "bold"), ": ", tips))
        return lines(rows)


def _row(name: str, count: str, items: list[str], style: str = "") -> Content:
    return Content.assemble(
        (f"{name:<9}", QUIET), count, ": " * bool(items), (", ".join(items[:40]), style)
    )


def _shortened(run: list[WordResult]) -> str:
    texts = [word.text for word in run]
    return " ".join(texts if len(texts) <= 4 else [*texts[:3], "…"])


def _extra(insertion: Insertion) -> str:
    seconds = insertion.end - insertion.start
    if insertion.kind == "word" and not insertion.text and seconds >= ASIDE_SECONDS:
        return f"({seconds:.0f} s of other words)"
    return words.insertion_label(insertion)


def _marked_extra(insertion: Insertion) -> Content:
    if insertion.kind == "word":
        return Content.styled(words.EXTRA_MARK + _extra(insertion), FLAG)
    return Content.styled(_extra(insertion), QUIET)


def _marked(word: WordResult) -> Content:
    if word.status == "omitted":
        return Content.styled(word.text, "strike dim")
    if word.status == "mispronounced":
        return Content.styled(words.FLAG_MARK + word.text, f"bold {FLAG}")
    return Content(word.text)
