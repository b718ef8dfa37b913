import pytest

from pronounce.scoring.result import Delivery, Remark
from pronounce.tui.canvas import Canvas
from pronounce.tui.intonation import draw_intonation
from pronounce.tui.strokes import Stroke, draw_ascii, draw_braille
from sitting import written_take

FIGURES = Delivery(words_per_minute=140, pitch_range=6.2, pauses=1, fillers=0)


def drawn(draw, *depths):
    canvas = Canvas(3, 2)
    draw(canvas, 0, 2, [Stroke(depths, "", thick=False)])
    return canvas.content().plain.splitlines()


def picture(model, yours, cursor=0, size=(48, 11), plain=False):
    canvas = Canvas(*size)
    draw_intonation(canvas, model.recording, yours and yours.recording, cursor, plain)
    return canvas.content().plain.splitlines()


def test_a_line_has_no_holes_however_steep():
    assert drawn(draw_braille, 0, 0, 1, 1, None, 0.5) == ["⠉⡆⢀", " ⠧ "]
    assert drawn(draw_ascii, 1, 1, 0, 0, 0, 0) == [" /-", "-  "]


@pytest.mark.parametrize("plain", [False, True])
def test_words_stresses_and_the_verdict_stand_under_unbroken_lines(plain):
    *plot, beats, words, verdict = picture(
        written_take(), written_take(wrong=[0], delivery=FIGURES), plain=plain
    )
    assert all(any(row[x] != " " for row in plot) for x in range(8, 44))
    assert "".join(plot).isascii() == plain
    assert words.split() == ["This", "was", "easy", "for", "us"]
    assert beats.count("•") == 1
    assert beats.index("•") in range(words.index("easy"), words.index("for"))
    assert verdict.strip() == "Your melody, pauses and pace are fine."


def test_a_pause_is_marked_between_its_words():
    remark = Remark(kind="pause", word=2, start=0.9, end=1.2, message="")
    take = written_take(delivery=FIGURES, remarks=[remark])
    take.result.words[2].end = take.result.words[2].syllables[-1].end = 0.95
    *_, marks, words, verdict = picture(written_take(), take)
    assert abs(marks.index("│") - words.index("for")) <= 1
    assert verdict.strip() == "Work on the pause."


def test_a_long_text_shows_the_part_with_the_cursor():
    model = written_take("One cat sat " + "and then sat " * 12 + "at home.")
    first, last = (picture(model, None, cursor)[-2].split() for cursor in (0, 40))
    assert (first[:3], last[-2:]) == (["One", "cat", "sat"], ["at", "home"])
    assert "home" not in first


@pytest.mark.parametrize("size", [(8, 3), (9, 4), (20, 6), (200, 40)])
def test_any_size_of_panel_is_filled_and_no_more(size):
    rows = picture(written_take(), written_take(delivery=FIGURES), size=size)
    assert [len(row) for row in rows] == [size[0]] * size[1]
