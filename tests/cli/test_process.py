"""What only a real process shows: its imports, its pipes and its signals."""

import json
import os
import signal
import subprocess
import sys
import threading
from importlib.metadata import version
from pathlib import Path
from subprocess import PIPE

import pytest

from classroom import SENTENCE
from commands import PRONOUNCE, run


def imports_of(*arguments, **environment):
    """The top-level packages that a Python command line imports, and its stdout."""
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *arguments],
        capture_output=True,
        check=True,
        env=os.environ | environment,
    )
    lines = done.stderr.decode().splitlines()
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}, done.stdout


@pytest.mark.parametrize(
    "arguments", [["-m", "pronounce.cli", "--help"], ["-c", "import pronounce"]]
)
def test_help_and_the_package_import_nothing_slow(arguments):
    imported, _ = imports_of(*arguments)
    assert "pronounce" in imported
    assert not imported & {"torch", "numpy", "numba", "av", "rich", "textual", "sounddevice"}


def test_scoring_needs_no_screen_and_prints_utf8_in_any_locale(classroom):
    command = ("-m", "pronounce.cli", "score", "take.wav", "--text", SENTENCE)
    imported, out = imports_of(*command, PYTHONIOENCODING="cp1252")
    assert "onnxruntime" in imported
    assert not imported & {"torch", "textual", "sounddevice", "pocketsphinx", "transformers"}
    assert "ˈi·zi" in out.decode()


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals and pipes")
@pytest.mark.parametrize(
    ("stop", "code"),
    [(lambda batch: batch.stdout.close(), 141), (lambda b: b.send_signal(signal.SIGINT), 130)],
    ids=["closed pipe", "Ctrl-C"],
)
def test_a_batch_stops_quietly(classroom, stop, code):
    Path("long.csv").write_text("audio\n" + "take.wav\n" * 1000)
    command = [*PRONOUNCE, "batch", "long.csv", "--text", SENTENCE, "--scorer", "rater"]
    with subprocess.Popen(
        command,
        stdout=PIPE,
        stderr=PIPE,
        # A test run in the background inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as batch:
        assert json.loads(batch.stdout.readline())["status"] == "ok"
        stop(batch)
        _, err = batch.communicate(timeout=60)
    assert (batch.returncode, err) == (code, b"")


@pytest.mark.skipif(os.name == "nt", reason="POSIX signals")
@pytest.mark.parametrize(
    ("header", "line", "stop", "code"),
    [
        ("", '{"audio": "%s"}', lambda batch: batch.stdin.close(), 2),
        ("audio\n", "%s", lambda batch: batch.send_signal(signal.SIGINT), 130),
    ],
    ids=["JSON, to the end", "CSV, to Ctrl-C"],
)
def test_a_batch_answers_each_line_before_the_next_comes(classroom, header, line, stop, code):
    with subprocess.Popen(
        [*PRONOUNCE, "batch", "-", "--text", SENTENCE, "--scorer", "rater"],
        stdin=PIPE,
        stdout=PIPE,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as batch:
        watchdog = threading.Timer(120, batch.kill)
        watchdog.start()
        try:
            batch.stdin.write(header)
            for audio, status in (("take.wav", "ok"), ("gone.wav", "error"), ("model.wav", "ok")):
                print(line % audio, file=batch.stdin, flush=True)
                answer = json.loads(batch.stdout.readline())
                assert (answer["audio"], answer["status"]) == (audio, status)
            stop(batch)
            assert batch.wait() == code
        finally:
            watchdog.cancel()


def test_the_shell_completes_commands_and_scorers(monkeypatch):
    monkeypatch.setenv("_PRONOUNCE_COMPLETE", "complete_bash")
    for words, completion in (("bat", "batch"), ("score take.wav --scorer dt", "dtw")):
        monkeypatch.setenv("COMP_WORDS", f"pronounce {words}")
        monkeypatch.setenv("COMP_CWORD", str(len(words.split())))
        assert run().out.split() == [completion]


def test_version():
    assert run("--version").out == f"pronounce {version('pronounce-coach')}\n"
