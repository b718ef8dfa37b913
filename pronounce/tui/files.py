"""Choose a file to make a deck of: a talk, or audio or video to import."""

import os
import re
from functools import partial
from pathlib import Path

from textual import work
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from pronounce.audio.formats import AUDIO_SUFFIXES
from pronounce.errors import InputError
from pronounce.importing import Imported, import_media
from pronounce.practice.background import off_loop
from pronounce.practice.controller import Controller
from pronounce.practice.deck_format import QUOTES, tidy
from pronounce.practice.decks import load_deck
from pronounce.practice.steps import Steps
from pronounce.practice.talk_decks import deck_from_file, free_deck_name
from pronounce.talks.documents import TALK_SUFFIXES
from pronounce.tui.canvas import QUIET, WARNING
from pronounce.tui.dialog import ListDialog, footer, title
from pronounce.tui.messages import loading

ABOUT = (
    "Choose a talk (.txt, .md or .docx), or any audio or video. You can drag it here. "
    "For subtitles with another name than the video's, choose them first."
)
MOST_FILES = 300


def typed_path(typed: str) -> str:
    """A terminal gives a dragged file in quotes, or with backslashes before its spaces."""
    bare = typed.strip().strip(QUOTES)
    return os.path.expanduser(bare if os.sep == "\\" else re.sub(r"\\(.)", r"\1", bare))  # noqa: PTH111


def files_matching(typed: str) -> list[tuple[Path, bool]]:
    """The file that is named, or else those that begin so. With each, whether it is a folder."""
    from pronounce.importing.subtitles import SUFFIXES

    wanted = {*TALK_SUFFIXES, *AUDIO_SUFFIXES, *SUFFIXES}
    folder, start = os.path.split(typed_path(typed))
    try:
        if Path(folder, start).is_file():
            return [(Path(folder, start), False)]
        found = [
            (path, path.is_dir())
            for path in Path(folder).iterdir()
            if path.name.casefold().startswith(start.casefold())
            and (start or not path.name.startswith((".", "~$")))
        ]
    except (OSError, ValueError):
        return []
    usable = [one for one in found if one[1] or one[0].suffix.lower() in wanted]
    above = [(Path(folder).absolute().parent, True)] * (not start)
    return sorted(usable, key=lambda one: (one[1], one[0].name.casefold()))[:MOST_FILES] + above


class FileScreen(ListDialog):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self.controller, self.state = controller, controller.state
        self.files: list[tuple[Path, bool]] = []
        self.subtitles: Path | None = None
        self._listed: str | None = None

    def compose(self) -> ComposeResult:
        yield title("Open a file")
        with Vertical(classes="page"):
            yield Input(placeholder="Type a path", compact=True, select_on_focus=False)
            yield OptionList()
            yield Static(id="about")
        yield footer(("↑↓", "choose"), ("enter", "open"))

    def on_mount(self) -> None:
        self.controller.cancel()
        self.state.problem = None
        self._list("")
        self.set_interval(0.1, lambda: self.write("#about", self._note()))

    def on_unmount(self) -> None:
        if self.state.activity == self._open:
            self.controller.cancel()

    def on_input_changed(self, event: Input.Changed) -> None:
        self.state.problem = None
        self._list(event.value)

    def on_input_submitted(self) -> None:
        """Enter may come before the folder has been read, as after a paste."""
        if self._listed != (typed := self.query_one(Input).value):
            self.offer([])
            self._list(typed, then_choose=True)

    def choose(self, index: int) -> None:
        if self.state.activity == self._open:
            return
        self._path, is_folder = self.files[index]
        if is_folder:
            box = self.query_one(Input)
            box.value = str(self._path).rstrip(os.sep) + os.sep
            box.action_end()
        else:
            self.controller.start(self._open)

    @work(exclusive=True)
    async def _list(self, typed: str, then_choose: bool = False) -> None:
        self.files, self._listed = await off_loop(partial(files_matching, typed)), typed
        names = [tidy(path.name) + os.sep * is_folder for path, is_folder in self.files]
        if names and not os.path.split(typed_path(typed))[1]:
            names[-1] = f"..{os.sep}"
        self.offer(map(Content, names))
        if then_choose and self.files:
            self.choose(0)

    async def _open(self, do: Steps) -> None:
        from pronounce.importing.subtitles import SUFFIXES

        path, suffix = self._path, self._path.suffix.lower()
        if suffix in SUFFIXES:
            self.subtitles = None if path == self.subtitles else path
        elif suffix in AUDIO_SUFFIXES:
            imported = await _import(path, self.subtitles, do)
            deck = await off_loop(partial(load_deck, imported.name))
            self.app.notify(imported.summary, markup=False, timeout=10)
            self.dismiss(deck)
        else:
            self.dismiss(await off_loop(partial(deck_from_file, path)))

    def _note(self) -> Content:
        if self.state.problem:
            return Content.styled(self.state.problem, WARNING)
        if self.state.activity == self._open:
            task = loading(*self.state.loading or ("Reading", None))
            return Content.assemble(task, ("\nPress esc to stop. Nothing is then kept.", QUIET))
        if self.subtitles:
            return Content(f"Subtitles: {tidy(self.subtitles.name)}. Now choose the video.")
        if self._listed and not self.files:
            return Content.styled("There is no such file.", WARNING)
        return Content.styled(ABOUT, QUIET)


async def _import(media: Path, subtitles: Path | None, do: Steps) -> Imported:
    engine = await do.engine(lambda engine: engine)

    def work() -> Imported:
        from pronounce.importing.draft import deck_name

        try:
            name = deck_name(media, None)
        except InputError:  # a deck has that name already
            name = free_deck_name(media.stem)
        try:
            return import_media(
                *(media, subtitles, name),
                load_coach=lambda: engine.coach,
                progress=engine.progress,
                cancelled=do.controls.stopped.is_set,
            )
        finally:
            do.state.loading = None

    return await do.see_through(work)
