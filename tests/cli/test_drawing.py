"""The terminal report and the TextGrid, from a written-out result."""

import re

from msgspec.structs import replace

from pronounce.batch.textgrid import save_textgrid, to_textgrid
from pronounce.cli.report import report
from pronounce.scoring.result import (
    Notice,
    PhoneResult,
    Region,
    Result,
    StressResult,
    SyllableResult,
    WordResult,
)


def syllable(text, phones, start=None, end=None, **fields):
    sounds = [PhoneResult(expected=phone, start=start, end=end) for phone in phones.split()]
    return SyllableResult(text=text, phones=sounds, start=start, end=end, **fields)


RESULT = Result(
    audio="../class/ann.wav",
    status="ok",
    score=61.2,
    scored_by="rater",
    seconds=2.0,
    notices=[Notice("faint", "It is faint.")],
    regions=[Region(0.4, 0.55, 0.91)],
    words=[
        WordResult(
            text="Think",
            status="mispronounced",
            syllables=[syllable("Think", "TH IH NG K", 0.4, 0.9, flagged=True, tip='Say "θ".')],
        ),
        WordResult(
            text="easy",
            status="ok",
            stress=StressResult(expected=0, heard=1),
            syllables=[syllable("ea", "IY", 1.0, 1.5, stress=1), syllable("sy", "Z IY", 1.5, 2.02)],
        ),
        WordResult(text="now", status="omitted", syllables=[syllable("now", "N AW")]),
    ],
    scorers={"rater": {"score": 61.2}, "mine": {"pitch": {"hertz": 212.34}, "point": (0.33, -0.2)}},
    skipped={"picky": "needs a text"},
    failed={"shaky": "ValueError: no\nluck"},
)


def plain(result, width=80):
    return re.sub(r"\x1b\[\d+m", "", report(result, width))


def test_the_report_says_everything_without_colour():
    assert plain(RESULT).splitlines() == [
        "Score 61 of 100, by rater",
        "Not done: the recording is too quiet.",
        "Recording: It is faint.",
        "",
        "Think   ea·sy   now",
        "θɪŋk    ˈi·zi   naʊ",
        "^^^^^           xxx",
        "",
        'Think: Say "θ".',
        'easy: Stress "ea", not "sy".',
        "Not heard: now",
        "",
        "rater  score 61.2",
        "mine   pitch (hertz 212), point [0.33, -0.2]",
        "picky  skipped: needs a text",
        "shaky  FAILED: ValueError: no luck",
    ]


def test_a_narrow_terminal_breaks_between_words():
    assert "Think   ea·sy\nθɪŋk    ˈi·zi\n^^^^^\n\nnow\nnaʊ\nxxx" in plain(RESULT, 15)


def test_with_no_text_the_regions_are_listed():
    assert "0.40 to 0.55 s differs (0.91)" in plain(replace(RESULT, words=[]))


def test_a_refused_take_gets_a_reason_and_no_feedback():
    refused = plain(replace(RESULT, status="no_speech", score=None))
    assert refused.startswith("No speech was heard")
    assert "Think" not in refused


def test_each_tier_covers_the_recording_without_gaps_or_overlaps():
    tiers = {}
    for tier in to_textgrid(RESULT).split("name = ")[1:]:
        found = re.findall(r'xmin = (.+)\s+xmax = (.+)\s+text = "(.*)"', tier)
        assert f"size = {len(found)}\n" in tier
        tiers[tier.split('"')[1]] = [(float(start), float(end), text) for start, end, text in found]
    assert tiers["syllables"] == [
        (0, 0.4, ""),
        (0.4, 0.9, "Think"),
        (0.9, 1.0, ""),
        (1.0, 1.5, "ea"),
        (1.5, 2.0, "sy"),
    ]
    assert tiers["flags"] == [(0, 0.4, ""), (0.4, 0.9, 'Say ""θ"".'), (0.9, 2.0, "")]
    assert tiers["words"] == [(0, 2.0, "")]


def test_textgrids_stay_in_their_folder_and_replace_nothing(tmp_path):
    for result in (RESULT, RESULT, replace(RESULT, regions=[])):
        save_textgrid(result, tmp_path / "grids")
    written = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.TextGrid")}
    assert written == {"grids/class/ann.TextGrid", "grids/class/ann-2.TextGrid"}
