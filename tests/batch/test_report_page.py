"""A real batch's report, in a real browser."""

import base64
import csv
import io
import re
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from classroom import SENTENCE, furnish
from commands import run
from pronounce.audio.files import read_audio

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
MARKUP = '</template></script><img src=x onerror="document.title=1">{{ 7*7 }} &amp; Zoë'
LONG = "Wolfeschlegelsteinhausenbergerdorff" * 2
STUDENTS = ["Annika", "Boris", MARKUP, LONG]

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    furnish(folder)
    with (folder / "class.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [
                ("student", "audio", "text", "reference", "note"),
                ("Boris", "class/bo.wav", f"{SENTENCE} Good night.", "", "lazy"),
                ("Annika", "class/ann.wav", SENTENCE, "", ""),
                ("Boris", "take.wav", "", "model.wav", ""),
                (
                    MARKUP,
                    "take.wav",
                    "<i>Purple</i> elephants rarely juggle tomatoes.",
                    "model.wav",
                    "",
                ),
                (LONG, "<u>gone</u>.wav", SENTENCE, "", ""),
            ]
        )
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PRONOUNCE_CONFIG", str(folder / "config.toml"))
        patch.setenv("PRONOUNCE_DATA", str(folder / "data"))
        assert run("batch", folder / "class.csv", "--report", folder / "class.html").code == 2
    return folder / "class.html"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture
def page(browser, report):
    """At a phone's width. It must log no error and fetch nothing."""
    faults = []
    with browser.new_context(viewport={"width": 340, "height": 700}, offline=True) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
        page.goto(report.as_uri())
        yield page
    assert faults == []


def open_page_of(page, student):
    if not page.locator("#class").is_visible():
        page.get_by_role("link", name="‹ Class").click()
    page.get_by_role("link", name=student, exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(student)


def shown(page):
    text = page.locator("body").inner_text()
    return [student for student in STUDENTS if student in text]


def test_the_class_is_listed_by_score_and_names_and_texts_stay_text(page):
    assert page.locator("#students a").all_inner_texts() == ["Annika", "Boris", MARKUP, LONG]
    for student, text in ((MARKUP, "<i>Purple</i> elephants"), (LONG, "<u>gone</u>.wav")):
        open_page_of(page, student)
        assert text in page.locator("article").inner_text()
        assert page.locator("img, i, u").count() == 0


def test_nothing_is_wider_than_a_phone(page):
    for student in (None, *STUDENTS):
        if student:
            open_page_of(page, student)
        assert page.evaluate("() => document.documentElement.scrollWidth") <= 340


def test_a_student_gets_the_coloured_text_advice_and_sound_that_plays(page):
    open_page_of(page, "Boris")
    assert page.locator(".text").first.inner_text() == f"{SENTENCE} Good night."
    assert page.locator(".text .omitted").all_inner_texts() == ["Good", "night"]
    assert "“Good” and “night”" in page.locator(".priorities").inner_text()
    players = page.locator("audio").all()
    assert len(players) == 4
    for player in players:
        player.evaluate("audio => audio.play()")
    assert [player.evaluate("audio => audio.paused") for player in players[:3]] == [True] * 3


def test_printing_takes_one_student_or_gives_each_a_sheet(page):
    open_page_of(page, "Boris")
    page.emulate_media(media="print")
    assert shown(page) == ["Boris"]
    page.emulate_media(media="screen")
    page.go_back()
    page.get_by_role("link", name="print all their pages").click()
    expect(page.locator("article")).to_have_count(4)
    expect(page.locator("#class")).to_be_hidden()
    page.emulate_media(media="print")
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 4


@pytest.mark.parametrize("by_key", [False, True])
def test_a_saved_page_holds_one_students_marks_and_sound(
    page, browser, report, tmp_path, coach, by_key
):
    open_page_of(page, "Boris")
    open_page_of(page, "Annika")
    with page.expect_download() as saving:
        if by_key:
            page.keyboard.press("Control+s")
        else:
            page.get_by_role("button", name="Save this page").click()
    saved = tmp_path / saving.value.suggested_filename
    saving.value.save_as(saved)
    content = saved.read_text(encoding="utf-8")
    assert saved.name == "Annika.html"
    assert not re.search("Boris|Zoë|Wolfe|night|lazy|class mean|<script", content)

    clips = [base64.b64decode(clip) for clip in re.findall('base64,([^"]+)', content)]
    originals = [read_audio(report.parent / "class/ann.wav"), coach.speak(SENTENCE)]
    for clip, original in zip(clips, originals, strict=True):
        heard = read_audio(io.BytesIO(clip))
        delay = np.correlate(heard, original).argmax()  # an MP3 may start with a little silence
        assert np.corrcoef(heard[delay : delay + len(original)], original)[0, 1] > 0.95

    with browser.new_context(java_script_enabled=False, offline=True) as context:
        alone = context.new_page()
        alone.goto(saved.as_uri())
        assert alone.locator("article").inner_text() == page.locator("article").inner_text()
        alone.locator("audio").first.evaluate("audio => audio.play()")
