"""The sentence: its syllables, their IPA, and a mark under each one that needs a look."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message

from pronounce.practice.session import Exercise
from pronounce.practice.state import State
from pronounce.scoring.result import Insertion, SyllableResult, WordResult
from pronounce.tui.canvas import FLAG, QUIET, WARNING, lines
from pronounce.tui.view import View
from pronounce.wording import words as wording
from pronounce.wording.sounds import syllable_sounds

ROWS_FOR_THE_REST = 15
WIDEST = 140
OPENING_MARKS = re.compile(r"[^\w\s]*$")
CLOSING_MARKS = re.compile(r"[^\w\s]*")


@dataclass(eq=False)
class Column:
    index: int | None
    """Which word of the sentence it is. None for speech that is not in the text."""
    letters: Content
    sounds: Content
    marks: Content
    punctuation: tuple[str, str] = "", ""

    def rows(self, with_sounds: bool, cursor: bool = False) -> list[Content]:
        before, after = self.punctuation
        letters = self.letters.stylize("underline bold") if cursor else self.letters
        marks = self.marks.pad_left(cell_len(before))
        return [Content.assemble(before, letters, after), *[self.sounds] * with_sounds, marks]

    def width(self, with_sounds: bool) -> int:
        return max(self._spelt_width, self.sounds.cell_length * with_sounds)

    @cached_property
    def _spelt_width(self) -> int:
        return self.letters.cell_length + cell_len("".join(self.punctuation))


def flag_style(syllable: SyllableResult) -> str:
    """Deeper for more."""
    if not syllable.flagged:
        return ""
    difference = syllable.difference or 0
    return FLAG if difference < 0.7 else f"bold {FLAG}" + " on $error-muted" * (difference >= 0.85)


def transcription(word: WordResult, plain: bool) -> Content:
    return Content("·").join(
        Content.styled(sounds, flag_style(syllable) or QUIET)
        for syllable, sounds in zip(word.syllables, syllable_sounds(word, plain), strict=True)
    )


class SentenceView(View):
    @dataclass
    class Clicked(Message):
        word: int

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._source: tuple[object, ...] = ()
        self._columns: list[Column] = []
        self._arranged: dict[tuple[int, int, int], tuple[list[Content], dict[int, Region]]] = {}

    def redraw(self) -> None:
        height = len(self._arrangement(self.size.width)[0])
        self.refresh(layout=height != self.size.height)

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            for index, region in self._arrangement(self.size.width)[1].items():
                if region.contains_point(offset):
                    self.post_message(self.Clicked(index))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._arrangement(width)[0])

    def render(self) -> Content:
        return lines(self._arrangement(self.size.width)[0])

    def _arrangement(self, width: int) -> tuple[list[Content], dict[int, Region]]:
        """Worked out only on a change: a long text has a thousand columns."""
        exercise, plain = self.exercise, self.state.config.ascii
        if self._source != (source := (exercise, exercise.words, exercise.insertions, plain)):
            self._source, self._columns = source, list(_columns(exercise, plain))
            self._arranged = {}
        rest = ROWS_FOR_THE_REST + bool(exercise.sentence.translation)
        key = width, max(3, self.screen.size.height - rest), exercise.word
        if key not in self._arranged:
            self._arranged = {key: _arrange(self._columns, *key)}
        return self._arranged[key]


def _arrange(
    columns: list[Column], width: int, budget: int, cursor: int
) -> tuple[list[Content], dict[int, Region]]:
    """The rows, and where each word lies in them.

    A long sentence first closes up, then loses its IPA, then shows the part around the cursor.
    """
    for with_sounds, gap in ((True, 4), (True, 2), (False, 1)):
        height = 3 if with_sounds else 2
        wrapped = _wrap(columns, min(width, WIDEST), with_sounds, gap)
        if len(wrapped) * height <= budget and (gap < 4 or len(wrapped) == 1):
            break
    fitting = budget // height
    here = next((y for y, line in enumerate(wrapped) for c in line if c.index == cursor), 0)
    page = wrapped[here - here % fitting :][:fitting]
    widest = max(sum(column.width(with_sounds) + gap for column in line) for line in page)
    left = max(0, (width - widest + gap) // 2)

    rows: list[Content] = []
    places = {}
    for line in page:
        x, parts = left, [[Content(" " * left)] for _ in range(height)]
        for column in line:
            span = column.width(with_sounds) + gap
            if column.index is not None:
                places[column.index] = Region(x, len(rows), span, height)
            x += span
            cells = column.rows(with_sounds, column.index == cursor)
            for part, cell in zip(parts, cells, strict=True):
                part.append(cell.pad_right(span - cell.cell_length))
        rows += [Content.assemble(*part) for part in parts]
    if len(wrapped) > fitting and places:
        count = sum(column.index is not None for column in columns)
        more = f"words {min(places) + 1}-{max(places) + 1} of {count}"
        rows += [Content()] * (fitting * height - len(rows))
        rows.append(Content.styled(more.rjust(width), QUIET))
    return rows, places


def _columns(exercise: Exercise, plain: bool) -> Iterator[Column]:
    if not exercise.words:
        for index, token in enumerate(exercise.tokens):
            yield Column(index, Content(token), Content(), Content())
        return
    around = enumerate(punctuation(exercise.sentence.text, exercise.words))
    for part in wording.in_spoken_order(exercise.words, exercise.insertions):
        if isinstance(part, Insertion):
            yield _extra_speech(part)
        else:
            index, beside = next(around)
            letters, marks = _spelling(part)
            yield Column(index, letters, transcription(part, plain), marks, beside)


def punctuation(text: str, words: list[WordResult]) -> Iterator[tuple[str, str]]:
    """What the text has just before and just after each word."""
    position = 0
    for word in words:
        if (start := text.find(word.text, position)) < 0:
            yield "", ""
            continue
        before = OPENING_MARKS.search(text[position:start])
        after = CLOSING_MARKS.match(text, start + len(word.text))
        assert before and after
        position = after.end()
        yield before[0], after[0]


def _spelling(word: WordResult) -> tuple[Content, Content]:
    """Its letters, and the marks under them."""
    marked = zip(word.syllables, wording.syllable_marks(word), strict=True)
    spelt = [(syllable, mark) for syllable, mark in marked if syllable.text]
    letters = Content("·").join(Content.styled(s.text, flag_style(s)) for s, _ in spelt)
    marks = " ".join(mark * cell_len(syllable.text) for syllable, mark in spelt)
    if word.status == "omitted":
        letters = letters.stylize("strike dim")
    return letters, Content.styled(marks, WARNING if word.status == "ok" else FLAG)


def _extra_speech(insertion: Insertion) -> Column:
    label, fault = wording.insertion_label(insertion), insertion.kind == "word"
    marks = Content.styled(wording.EXTRA_MARK * cell_len(label) * fault, FLAG)
    return Column(None, Content.styled(label, FLAG if fault else QUIET), Content(), marks)


def _wrap(columns: list[Column], width: int, with_sounds: bool, gap: int) -> list[list[Column]]:
    wrapped: list[list[Column]] = [[]]
    used = 0
    for column in columns:
        if used and used + column.width(with_sounds) > width:
            wrapped.append([])
            used = 0
        wrapped[-1].append(column)
        used += column.width(with_sounds) + gap
    return wrapped
