"""Runs `pronounce` inside the test's own process, which spares a start-up each time."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

import pytest

from pronounce.cli import main

PRONOUNCE = [sys.executable, "-m", "pronounce.cli"]
"""For the few tests that need a real process."""


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def results(self):
        return [json.loads(line) for line in self.out.split("\n")[:-1]]


def run(*arguments, stdin=b""):
    out, err = io.StringIO(), io.StringIO()
    piped = io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin)))
    with (
        mock.patch("sys.stdin", piped),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as stopped,
    ):
        main([str(argument) for argument in arguments])
    return Ran(stopped.value.code, out.getvalue(), err.getvalue())


def refusal(*arguments, **options):
    """The one line with which a command turns down its input."""
    ran = run(*arguments, **options)
    assert (ran.code, ran.out) == (2, "")
    [line] = ran.err.splitlines()
    return line
