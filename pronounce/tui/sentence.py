"""The sentence: its syllables, their IPA, and a mark under each one that is flagged."""

from dataclasses import dataclass

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message

from pronounce.scoring.result import SyllableResult, WordResult
from pronounce.tui.canvas import FLAG, QUIET, lines
from pronounce.tui.plain import transcribe
from pronounce.tui.view import View

ROWS_FOR_THE_REST = 15
WIDEST = 140
STRESS_MARKS = {1: "ˈ", 2: "ˌ"}


@dataclass
class Column:
    index: int
    letters: Content
    sounds: Content
    marks: Content

    def rows(self, with_sounds: bool) -> list[Content]:
        return (
            [self.letters, self.sounds, self.marks] if with_sounds else [self.letters, self.marks]
        )

    def width(self, with_sounds: bool) -> int:
        return max(row.cell_length for row in self.rows(with_sounds))


def flag_style(syllable: SyllableResult) -> str:
    """Deeper for more."""
    if not syllable.flagged:
        return ""
    difference = syllable.difference or 0
    return FLAG if difference < 0.7 else f"bold {FLAG}" + " on $error-muted" * (difference >= 0.85)


def transcription(word: WordResult, plain: bool) -> Content:
    stressed = len(word.syllables) > 1
    return Content("·").join(
        Content.styled(
            STRESS_MARKS.get(syllable.stress, "") * stressed
            + transcribe([phone.expected for phone in syllable.phones], syllable.stress, plain),
            flag_style(syllable) or QUIET,
        )
        for syllable in word.syllables
    )


class SentenceView(View):
    @dataclass
    class Clicked(Message):
        word: int

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None:
            for index, region in self._arrange(self.size.width)[1].items():
                if region.contains_point(offset):
                    self.post_message(self.Clicked(index))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._arrange(width)[0])

    def render(self) -> Content:
        return lines(self._arrange(self.size.width)[0])

    def _arrange(self, width: int) -> tuple[list[Content], dict[int, Region]]:
        """The rows, and where each word lies in them.

        A long sentence first closes up, then loses its IPA, then shows the part around the cursor.
        """
        columns = [self._column(index) for index in range(len(self.exercise.tokens))]
        budget = max(3, self.screen.size.height - ROWS_FOR_THE_REST)
        for with_sounds, gap in ((True, 4), (True, 2), (False, 1)):
            height = 3 if with_sounds else 2
            wrapped = _wrap(columns, min(width, WIDEST), with_sounds, gap)
            if len(wrapped) * height <= budget and (gap < 4 or len(wrapped) == 1):
                break
        fitting = budget // height
        cursor = next(
            row for row, line in enumerate(wrapped) if columns[self.exercise.word] in line
        )
        page = wrapped[cursor - cursor % fitting :][:fitting]
        widest = max(sum(column.width(with_sounds) + gap for column in line) for line in page)
        left = max(0, (width - widest + gap) // 2)

        rows: list[Content] = []
        places = {}
        for line in page:
            x, parts = left, [[Content(" " * left)] for _ in range(height)]
            for column in line:
                span = column.width(with_sounds) + gap
                places[column.index] = Region(x, len(rows), span, height)
                x += span
                for part, row in zip(parts, column.rows(with_sounds), strict=True):
                    part.append(row.pad_right(span - row.cell_length))
            rows += [Content.assemble(*part) for part in parts]
        if len(wrapped) > fitting:
            more = f"words {min(places) + 1}-{max(places) + 1} of {len(columns)}"
            rows += [Content()] * (fitting * height - len(rows))
            rows.append(Content.styled(more.rjust(width), QUIET))
        return rows, places

    def _column(self, index: int) -> Column:
        exercise = self.exercise
        token = exercise.tokens[index]
        if not exercise.words:
            return Column(index, Content(token), Content(), Content())
        word = exercise.words[index]
        before, found, after = token.partition(word.text)
        before, after = (before, after) if found else ("", "")
        spelt = [syllable for syllable in word.syllables if syllable.text]
        letters = Content("·").join(Content.styled(s.text, flag_style(s)) for s in spelt)
        if word.status == "omitted":
            letters, marks = letters.stylize("strike dim"), "x" * letters.cell_length
        elif word.status == "mispronounced" and not any(syllable.flagged for syllable in spelt):
            marks = "^" * letters.cell_length
        else:
            marks = " ".join(("^" if s.flagged else " ") * cell_len(s.text) for s in spelt)
        if index == exercise.word:
            letters = letters.stylize("underline bold")
        return Column(
            index,
            Content.assemble(before, letters, after),
            transcription(word, self.tutor.config.ascii),
            Content.styled(" " * cell_len(before) + marks, FLAG),
        )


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
