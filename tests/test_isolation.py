"""What a fresh process touches: no network, no torch, and nothing that it may not write to."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub.constants import HF_HUB_CACHE

import pronounce

WORK = """
import sys, time, pronounce
coach, text = pronounce.Coach(), "Zorbantia has a big ship."
assert coach.score(coach.speak(text), text).status == "ok"
assert "torch" not in sys.modules
"""


def python(*wrapper, code=WORK, **environment):
    inherited = {k: v for k, v in os.environ.items() if "TELEMETRY" not in k and k != "CI"}
    variables = inherited | {"HF_HUB_CACHE": HF_HUB_CACHE} | environment
    subprocess.run([*wrapper, sys.executable, "-c", code], check=True, env=variables)


def test_scoring_speaking_and_guessing_open_no_network_socket(coach, tmp_path):
    isolated = ["unshare", "--map-root-user", "--net"]
    if not shutil.which("strace") or subprocess.run([*isolated, "true"]).returncode:
        pytest.skip("needs strace and network namespaces")
    coach.speak("Downloaded.")
    log, home = tmp_path / "calls", tmp_path / "home"
    watched = ["strace", "--seccomp-bpf", "-f", "-e", "trace=socket", "-o", str(log)]
    # A library's uploader runs in a thread of its own, and needs a moment.
    python(
        *isolated, *watched, code=f"{WORK}time.sleep(3)", HOME=str(home), XDG_CACHE_HOME=str(home)
    )
    calls = log.read_text()
    assert "exited with 0" in calls
    assert "AF_INET" not in calls
    assert [path.name for path in home.iterdir()] == ["pronounce"]


def test_kernels_compile_where_nothing_can_be_written(tmp_path):
    """Not even root can make a folder where a file is in the way."""
    (tmp_path / "__pycache__").touch()
    (tmp_path / "looping.py").write_text(
        "from pronounce.kernel import kernel\n@kernel\ndef twice(x):\n    return 2 * x\n"
    )
    blocked = str(tmp_path / "__pycache__")
    python(
        code="import looping; assert looping.twice(2) == 4",
        PYTHONPATH=os.pathsep.join([str(tmp_path), str(Path(pronounce.__file__).parents[1])]),
        HOME=blocked,
        XDG_CACHE_HOME=blocked,
    )
