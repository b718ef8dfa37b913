"""Make docs/screenshot.svg from the real demo: python benchmarks/screenshot.py"""

import asyncio
from pathlib import Path

from pronounce.config import Config
from pronounce.practice.decks import demo_deck
from pronounce.practice.session import Session
from pronounce.tui.app import demo_app

SCREENSHOT = Path(__file__).parents[1] / "docs" / "screenshot.svg"
TAKE = 3  # the last that still has something to correct


async def main() -> None:
    session = Session(demo_deck())
    app = demo_app(session, Config())
    async with app.run_test(size=(90, 24)) as pilot:
        while len(session.exercise.takes) < TAKE:
            assert app.state.activity, app.state.problem or "the demo ended early"
            await asyncio.sleep(0.1)
        await pilot.pause()
        svg = app.export_screenshot(title="pronounce demo", simplify=True)
    # Some viewers would otherwise drop the spaces that begin a run of text.
    SCREENSHOT.write_text(svg.replace("<svg ", '<svg xml:space="preserve" ', 1), encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(main())
