"""The real screen, recording through PortAudio from a private PulseAudio server."""

import asyncio
import os
import shutil
import signal
import subprocess
import tempfile
import time

import pytest

from pronounce.audio import soundcard
from pronounce.audio.files import write_audio
from pronounce.audio.soundcard import SoundCard
from pronounce.config import Config
from pronounce.errors import SetupError
from pronounce.scoring.done import distance
from sitting import PATIENCE_SECONDS, press, shown, sitting, until
from speech import say

TEXT = "I think this is the right way."
SLIP = "I think this is the light way."
# By name, so that no real device can be reached whatever the machine's default is.
CONFIG = Config(microphone="pulse", speakers="pulse")
SERVER = [
    *("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes"),
    *("-L", "module-null-sink sink_name=mic rate=48000 norewinds=1"),
    *("-L", "module-null-sink sink_name=spk norewinds=1"),
]


def pactl(*arguments):
    return subprocess.run(["pactl", *arguments], capture_output=True).returncode == 0


def unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no virtual microphone: {reason}")


@pytest.fixture
def pulseaudio(monkeypatch):
    if not all(map(shutil.which, ("pulseaudio", "pactl", "paplay"))):
        unavailable("install pulseaudio and pulseaudio-utils")
    # Not under tmp_path: a socket's path may be only about a hundred bytes long.
    with tempfile.TemporaryDirectory() as folder:
        for variable in ("XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"):
            monkeypatch.setenv(variable, folder)
        monkeypatch.setenv("PULSE_SERVER", f"unix:{folder}/socket")
        protocol = f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1"
        with subprocess.Popen([*SERVER, "-L", protocol], stderr=subprocess.DEVNULL) as server:
            try:
                deadline = time.monotonic() + PATIENCE_SECONDS
                while not pactl("set-default-source", "mic.monitor"):
                    if server.poll() is not None or time.monotonic() > deadline:
                        unavailable("pulseaudio did not start")
                    time.sleep(0.05)
                assert pactl("set-default-sink", "spk")
                try:
                    if "pulse" not in SoundCard().names("input"):
                        unavailable("install libasound2-plugins")
                except SetupError as error:
                    unavailable(error)
                yield server
            finally:
                server.kill()


async def test_a_wrong_word_is_flagged_and_a_corrected_take_lands_nearer(
    coach, pulseaudio, tmp_path
):
    async def speak(name):
        await pilot.press("space")
        await shown(pilot.app, "recording")
        player = await asyncio.create_subprocess_exec("paplay", "-d", "mic", tmp_path / name)
        assert await player.wait() == 0
        await until(lambda: not pilot.app.controller.busy)
        assert pilot.app.state.problem is None
        return pilot.app.state.exercise.result

    write_audio(tmp_path / "wrong.wav", say(SLIP))
    write_audio(tmp_path / "right.wav", say(TEXT))
    async with sitting(coach, SoundCard(), TEXT, config=CONFIG) as pilot:
        wrong = await speak("wrong.wav")
        assert wrong.words[5].status == "mispronounced"
        await shown(pilot.app, "^^^^^")
        await shown(pilot.app, "r sounded like l")

        right = await speak("right.wav")
        assert right.words[5].status == "ok"
        assert distance(right) < distance(wrong)
        await shown(pilot.app, "take 2")


async def test_loudspeakers_are_noticed_and_losing_the_devices_is_survived(coach, pulseaudio):
    assert pactl("set-default-sink", "mic")
    async with sitting(coach, SoundCard(), "Right away.", config=CONFIG) as pilot:
        await press(pilot, "s")
        await shown(pilot.app, "Shadowing needs headphones")

        await pilot.press("space")
        await shown(pilot.app, "recording")
        pulseaudio.kill()
        await shown(pilot.app, "The microphone stopped")
        assert pilot.app.state.exercise.takes == []


async def test_a_frozen_sound_server_is_named_and_sound_returns_when_it_does(
    coach, pulseaudio, monkeypatch
):
    async with sitting(coach, SoundCard(), "Right away.", config=CONFIG) as pilot:
        pulseaudio.send_signal(signal.SIGSTOP)
        with monkeypatch.context() as hasty:
            hasty.setattr(soundcard, "OPENING_SECONDS", 1)
            await press(pilot, "m", "space")
        await shown(pilot.app, "The sound system does not answer")
        pulseaudio.send_signal(signal.SIGCONT)
        await pilot.press("space")
        await shown(pilot.app, "recording")
        await press(pilot, "escape")
        assert (pilot.app.state.problem, pilot.app.state.no_microphone) == (None, None)
