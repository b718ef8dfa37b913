"""The time and size of a report, for one class and for ten: `python benchmarks/report.py CORPUS`.

CORPUS is a folder with an `utterances.jsonl`. Scoring is left out, so every student hands in copies
of the same ten recordings. The time to open the page needs Chromium.
"""

import json
import shutil
import sys
import tempfile
import time
from pathlib import Path

from msgspec.structs import replace
from playwright.sync_api import sync_playwright

from pronounce import Coach, Request
from pronounce.batch.manifest import Row
from pronounce.batch.report.page import write_report
from pronounce.progress import quiet

RECORDINGS = 10


def homework(corpus, coach):
    lines = (corpus / "utterances.jsonl").read_text(encoding="utf-8").splitlines()
    for row in map(json.loads, lines[:: len(lines) // RECORDINGS][:RECORDINGS]):
        coach.speak(row["text"])
        yield coach.score(corpus / row["audio"], row["text"])


def answers(results, students, folder):
    for student in range(students):
        for number, result in enumerate(results):
            copy = shutil.copy(result.audio, folder / f"{student}-{number}")
            extra = {"student": f"Student {student}"}
            request = Request(copy, result.text)
            row = Row(audio=None, text=None, reference=None, extra=extra, request=request)
            yield row, replace(result, extra=extra)


def seconds_to_open(path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        page = browser.new_page()
        start = time.perf_counter()
        page.goto(path.as_uri(), timeout=0)
        return time.perf_counter() - start


def main(corpus):
    coach = Coach()
    results = list(homework(corpus, coach))
    for students in (30, 300):
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "class.html")
            rows = list(answers(results, students, path.parent))
            start = time.process_time()
            write_report(path, rows, None, coach, quiet)
            spent = time.process_time() - start
            minutes = students * sum(result.seconds for result in results) / 60
            print(
                f"{students} students, {minutes:.0f} minutes: {spent:.1f} s of CPU to write,"
                f" {path.stat().st_size / 1e6:.1f} MB, {seconds_to_open(path):.1f} s to open"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
