"""Runs the samples in the README and docs/, each page in order in a folder from `classroom`.

Shell lines must call `pronounce` and exit with 0, a page's Python blocks share their names, and a
TOML block must load as the config. A comment on the line above a block changes that:

    <!-- file: NAME -->      saves the block under that name
    <!-- needs: terminal --> only parses it; so do corpus, installation, gpu and time
"""

import re
import shlex
import subprocess
import sys
import textwrap
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
import pytest
import typer

from classroom import furnish
from commands import run
from pronounce.cli.app import app
from pronounce.cli.exits import ExitCode
from pronounce.config import Config, load_config
from pronounce.scoring.result import PhoneResult, Result, SyllableResult, WordResult

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS = ("terminal", "corpus", "installation", "gpu", "time")
OUTPUT = ("text", "json", "csv")
BLOCK = re.compile(
    r"(?:<!-- (?P<marker>\w+): (?P<value>\S+) -->\s*\n)?"
    r"^ *```(?P<language>\w*)\n(?P<code>.*?)^ *```$",
    re.MULTILINE | re.DOTALL,
)


class Block(NamedTuple):
    marker: str | None
    value: str | None
    language: str
    code: str

    @property
    def commands(self):
        lines = self.code.replace("\\\n", " ").splitlines()
        if self.language == "console":
            lines = [line[2:] for line in lines if line.startswith("$ ")]
        return [line for line in lines if line.strip() and not line.startswith("#")]


def blocks(page):
    for found in BLOCK.finditer(page.read_text(encoding="utf-8")):
        yield Block(**found.groupdict() | {"code": textwrap.dedent(found["code"])})


def pronounce_calls(line):
    """Each call in a shell line: its arguments, and its redirections."""
    for stage in split_at(shlex.split(line, comments=True), ("|", "&&", "||", ";")):
        if stage and Path(stage[0]).name == "pronounce":
            arguments, *targets = split_at(stage[1:], ("<", ">"))
            arrows = [word for word in stage if word in ("<", ">")]
            yield arguments, {a: Path(t) for a, [t] in zip(arrows, targets, strict=True)}


def split_at(words, separators):
    parts = [[]]
    for word in words:
        if word in separators:
            parts.append([])
        else:
            parts[-1].append(word)
    return parts


def parse(arguments):
    root = typer.main.get_command(app)
    if arguments and arguments[0].startswith("-"):
        options = {name for option in root.params for name in option.opts}
        assert arguments[0] in {"--help", *options}
    elif arguments:
        with suppress(typer.Exit):  # --help
            root.commands[arguments[0]].make_context(arguments[0], arguments[1:])


def execute(line, monkeypatch):
    calls = list(pronounce_calls(line))
    assert calls, f"{line}: mark a block that runs other programs with <!-- needs: ... -->"
    if {"|", "&&", "||", ";"} & set(shlex.split(line, comments=True)):
        monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
        subprocess.run(["bash", "-o", "pipefail", "-c", line], check=True)
        return
    [(arguments, files)] = calls
    ran = run(*arguments, stdin=files["<"].read_bytes() if "<" in files else b"")
    assert ran.code == 0, f"{line}: {ran.err}"
    if ">" in files:
        files[">"].write_text(ran.out, encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_samples(page, tmp_path, monkeypatch):
    furnish(tmp_path)
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for block in blocks(page):
        is_runnable = block.marker is None
        assert is_runnable or block.marker == "file" or block.value in NEEDS
        if block.language == "python":
            code = compile(block.code, page.name, "exec")
        if block.marker == "file":
            Path(block.value).parent.mkdir(parents=True, exist_ok=True)
            Path(block.value).write_text(block.code, encoding="utf-8")
        elif block.language == "python":
            if is_runnable:
                exec(code, names)
        elif block.language == "toml":
            Path("sample.toml").write_text(block.code, encoding="utf-8")
            load_config(Path("sample.toml"))
        elif block.language in ("sh", "bash", "console"):
            for line in block.commands:
                for arguments, _ in pronounce_calls(line):
                    parse(arguments)
                if is_runnable:
                    execute(line, monkeypatch)
        else:
            assert block.language in OUTPUT, f"what language is this?\n{block.code}"


@pytest.mark.parametrize(
    ("page", "struct"),
    [
        ("configuration.md", Config),
        *(("scripting.md", part) for part in (Result, WordResult, SyllableResult, PhoneResult)),
    ],
)
def test_every_field_is_documented(page, struct):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    assert [f.name for f in msgspec.structs.fields(struct) if f"`{f.name}`" not in text] == []


def test_every_exit_code_is_documented():
    text = (ROOT / "docs" / "scripting.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| (\d+) \|", text, re.MULTILINE) == [str(c.value) for c in ExitCode]
