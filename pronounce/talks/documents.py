"""A talk's paragraphs, from pasted text or from a plain, Markdown or Word file."""

import re
import zipfile
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple

from pronounce.errors import InputError
from pronounce.talks.list_marks import LIST_MARK
from pronounce.textfile import open_file, read_text

MARKDOWN_SUFFIXES = (".md", ".markdown")
TALK_SUFFIXES = (".txt", ".docx", *MARKDOWN_SUFFIXES)
MOST_TEXT_BYTES = 2**20
MOST_WORD_XML_BYTES = 2**23
TOO_LONG = "is too long for a talk. Split it into parts."

_HEADING = re.compile(r"#{1,6}\s+")
_FRONT_MATTER = re.compile(r"\A---\n(?:\w[\w -]*:.*\n)(?:.*\n)*?---\n")
_LATER_ITEM = re.compile(r"(?![1a][.)])\w")
_SHORT_LINE = 0.6
"""Of the longest. No editor would have wrapped such a line, so its writer ended it."""


class Paragraph(NamedTuple):
    text: str
    is_heading: bool = False


def read_paragraphs(path: Path) -> list[Paragraph]:
    suffix = path.suffix.lower()
    if suffix not in TALK_SUFFIXES:
        raise InputError(f"{path.name} cannot be read as a talk. Save it as .txt, .md or .docx.")
    if suffix == ".docx":
        return _in_html(_word_as_html(path))
    with open_file(path) as file:
        if len(file.read(MOST_TEXT_BYTES + 1)) > MOST_TEXT_BYTES:
            raise InputError(f"{path.name} {TOO_LONG}")
    text = read_text(path)
    return _in_html(_markdown_as_html(text)) if suffix in MARKDOWN_SUFFIXES else unwrap(text)


def unwrap(text: str) -> list[Paragraph]:
    """Join the lines that were broken only to fit a page."""
    lines = [line.strip() for line in text.splitlines()]
    width = max(map(len, lines), default=0)
    runs: list[tuple[list[str], bool]] = []
    above, in_list = "", False
    for line in lines:
        heading, item = _HEADING.match(line), LIST_MARK.match(line)
        is_full = len(above) + len(line.partition(" ")[0]) >= _SHORT_LINE * width
        if item and is_full and above[-1:].isalpha() and not in_list and _LATER_ITEM.match(line):
            item = None  # "...rose by" and then "12. It fell later"
        in_list = in_list or bool(item)
        begins = not (is_full or line[:1].islower() or above.endswith((",", ".", "-")))
        if line and (heading or item or begins or not above):
            mark = heading or item
            runs.append(([line[mark.end() :] if mark else line], bool(heading)))
        elif line:
            _continue(runs[-1][0], line)
        above = "" if heading else line
    return [Paragraph(" ".join(run), is_heading) for run, is_heading in runs]


def _continue(run: list[str], line: str) -> None:
    """A word that was broken at the margin keeps its hyphen only if it needs one."""
    from pronounce.text import lexicon

    before, after = re.search(r"\b([^\W\d_]+)[-\xad]$", run[-1]), re.match(r"[^\W\d_]+", line)
    if before and after:
        is_one_word = lexicon.known((before[1] + after[0]).lower())
        run[-1] = (run[-1][:-1] if is_one_word else run[-1]) + line
    else:
        run.append(line)


def _markdown_as_html(text: str) -> str:
    from markdown_it import MarkdownIt

    # An indented paragraph is still to be said; code is what stands between fences.
    reader = MarkdownIt().enable(["table", "strikethrough"]).disable("code")
    html: str = reader.render(_FRONT_MATTER.sub("", text))
    return html


def _word_as_html(path: Path) -> str:
    import mammoth

    with open_file(path) as file:
        try:
            parts = zipfile.ZipFile(file).infolist()
            if sum(p.file_size for p in parts if p.filename.endswith(".xml")) > MOST_WORD_XML_BYTES:
                raise InputError(f"{path.name} {TOO_LONG}")
            converted = mammoth.convert_to_html(
                file,
                style_map="p[style-name='Title'] => h1:fresh",
                include_embedded_style_map=False,
                convert_image=lambda image: [],
            )
        except InputError:
            raise
        except Exception as error:  # a damaged file can fail anywhere in the zip or the XML
            raise InputError(
                f"{path.name} is damaged, locked with a password, or not a Word file. "
                "Save it again as .docx."
            ) from error
    return str(converted.value)


def _in_html(html: str) -> list[Paragraph]:
    reader = _SpokenText()
    reader.feed(f"{html}<p>")
    reader.close()
    return reader.paragraphs


class _SpokenText(HTMLParser):
    """Leaves out what nobody reads aloud: code, footnotes, and words that are struck out."""

    HEADINGS = frozenset(f"h{level}" for level in range(1, 7))
    BLOCKS = HEADINGS | {"p", "li", "td", "th", "div", "blockquote"}
    UNSPOKEN = frozenset(("pre", "s", "del", "script", "style"))

    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[Paragraph] = []
        self._parts: list[str] = []
        self._unspoken: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        is_note = (dict(attrs).get("id") or "").startswith(("footnote-", "endnote-"))
        if tag in self.UNSPOKEN or is_note or tag in self._unspoken:
            self._unspoken.append(tag)
        elif tag in self.BLOCKS:
            self._end_paragraph()
        elif tag == "br":
            self._parts.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in self._unspoken:
            self._unspoken.remove(tag)
        elif tag in self.BLOCKS:
            self._end_paragraph(tag in self.HEADINGS)

    def handle_data(self, data: str) -> None:
        if not self._unspoken:
            self._parts.append(data)

    def _end_paragraph(self, is_heading: bool = False) -> None:
        text, self._parts = "".join(self._parts), []
        self.paragraphs += [Paragraph(part.text, is_heading) for part in unwrap(text)]
