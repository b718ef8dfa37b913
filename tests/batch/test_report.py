"""What a class report says. `test_report_page` has how it behaves in a browser."""

import pytest
from msgspec.structs import replace

from pronounce.batch.manifest import Row
from pronounce.batch.report.colouring import coloured
from pronounce.batch.report.marks import ClassMarks
from pronounce.scoring.result import Insertion, Notice, Result, StressResult, unmeasured_word
from pronounce.text import read_script
from pronounce.wording.priorities import Priorities

ROW = Row(audio=None, text=None, reference=None, extra={})


def take(text, wrong=(), student="Ann", **fields):
    """A result in which each sound in `wrong` was said as a t."""
    words = [unmeasured_word(w.text, w.pronunciations[0], "ok") for w in read_script(text).words]
    for word in words:
        for syllable in word.syllables:
            for phone in syllable.phones:
                phone.heard, phone.score = phone.expected, 90
                if phone.expected in wrong:
                    phone.heard, phone.score, syllable.flagged = "T", 10, True
                    word.status, syllable.tip = "mispronounced", f"Mend {phone.expected}."
    usual = {"status": "ok", "score": 80, "extra": {"student": student}}
    return Result(text=text, words=words, **usual | fields)


def marks_of(*results, by=None):
    return ClassMarks([(ROW, result) for result in results], by)


def priorities(*results):
    found = Priorities()
    for result in results:
        found.add(result)
    return found.first()


def test_students_are_ranked_by_the_mean_of_what_was_scored():
    marks = marks_of(
        Result(status="error", error="gone", extra={"student": "Cy"}),
        take("Yes.", score=0, student="Di"),
        take("Yes.", score=60),
        take("Yes.", score=None, status="off_script"),
        take("Yes.", score=80),
        take("Yes.", score=75, student="Bo"),
    )
    assert [(s.name, s.mean) for s in marks.students] == [
        ("Bo", 75),
        ("Ann", 70),
        ("Di", 0),
        ("Cy", None),
    ]
    assert marks.mean == pytest.approx(145 / 3)


def test_the_class_is_counted_by_students_and_not_by_slips():
    marks = marks_of(
        take("Zoo zoo zoo zoo. Think.", ["Z", "TH"]),
        take("Zoo. Think.", ["TH"], student="Bo"),
        take("think", ["TH"], student="Cy"),
        *[take("Think.", student="Cy")] * 9,
        take("Zoo. Think.", student="Di", status="off_script"),
    )
    assert [missed[:3] for missed in marks.missed_sounds()] == [("TH", 2, 3), ("Z", 1, 2)]
    assert [missed[:3] for missed in marks.missed_words()] == [("think", 2, 3), ("zoo", 1, 2)]


def test_two_students_never_share_a_page():
    def names(by, *rows):
        results = (take("Yes.", audio=f"{n}.wav", extra=row) for n, row in enumerate(rows))
        return [student.name for student in marks_of(*results, by=by).students]

    assert names(None, {"student": ""}, {"student": None}, {}) == ["0.wav", "1.wav", "2.wav"]
    assert names("name", {"Name": "Ann"}, {"Name": "Ann"}, {"Name": "Bo"}) == ["Ann", "Bo"]
    pairs = [{"student": "Wei", "form": "4A"}, {"student": "Wei", "form": "4B"}]
    assert names("form", *pairs, {"student": "Al", "form": "4A"}) == [
        "Wei (4A)",
        "Wei (4B)",
        "Al (4A)",
    ]


def test_the_three_commonest_faults_come_first():
    found = priorities(take("Zoo, very thin.", ["Z", "V", "TH"]), take("Think, she.", ["TH", "SH"]))
    assert len(found) == 3
    assert found[0] == ("The sound /θ/ in “thin” and “Think”", "Mend TH.")


def test_weak_sounds_fill_the_places_that_faults_leave():
    found = priorities(take("Think about it.", ["TH"], focus=["AX", "TH", "K"]))
    assert [title for title, _ in found] == [
        "The sound /θ/ in “Think”",
        "The sound /ə/ in “about”",
        "The sound /k/ in “Think”",
    ]


def test_stress_extra_words_and_a_poor_recording_are_not_blamed_on_sounds():
    result = take("A banana.", notices=[Notice("noisy", "Find a quiet room.")])
    result.insertions = [
        Insertion(after=0, kind=k, text="big", start=0, end=1) for k in ("word", "filler")
    ]
    banana = result.words[1]
    banana.status, banana.stress = "mispronounced", StressResult(1, 0)
    banana.syllables[1].flagged = True
    titles = [title for title, _ in priorities(result)]
    assert titles == ["A clear recording", "The stress in “banana”", "Extra words"]
    assert marks_of(result).missed_sounds() == []


def test_the_coloured_text_is_the_text_as_given():
    result = take("“Nothing” — in 1933, Dr. Lee & you said …", ["TH"])
    result.words[-1].status = "omitted"
    pieces = list(coloured(result))
    assert "".join(piece.text for piece in pieces) == result.text
    marked = [piece for piece in pieces if piece.kind not in (None, "good")]
    assert marked == [("Noth", "flagged"), ("1933", "flagged"), ("said", "omitted")]

    added = Insertion(after=-1, kind="word", text="so", start=0, end=1)
    assert next(coloured(replace(result, insertions=[added]))) == ("(so)", "extra")
