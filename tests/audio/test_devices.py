"""Against a stand-in for sounddevice, so that the machine's own devices play no part."""

import json
import os
from itertools import islice

import numpy as np
import pytest

from pronounce.audio import devices, soundcard
from pronounce.audio.pitch import hertz
from pronounce.audio.soundcard import SoundCard
from pronounce.errors import SetupError

STAND_IN = """
'''Like the real one, it lists devices only when it starts, and each takes one rate only.'''
import array, json, math, os, pathlib, time
from types import SimpleNamespace

folder = pathlib.Path(__file__).parent
machine = json.loads((folder / "machine.json").read_text())
print("a stray line")
if machine["fault"] == "not installed":
    raise OSError("PortAudio library not found")

PortAudioError = type("PortAudioError", (Exception,), {})
default = SimpleNamespace(hostapi=0)

def query_hostapis(index):
    indices = list(range(len(machine["plugged"])))
    newest = len(indices) - 1
    return {"devices": indices, "default_input_device": 0, "default_output_device": newest}

def query_devices(index):
    about = {"name": machine["plugged"][index], "index": index, "default_samplerate": 44100.0}
    return about | {"max_input_channels": 1, "max_output_channels": 1}

def RawOutputStream(samplerate, device, finished_callback, **options):
    return _open(samplerate, device, finished_callback)

def RawInputStream(samplerate, device, callback, **options):
    wave = (math.sin(math.tau * 200 * n / samplerate) for n in range(samplerate))
    second = array.array("f", wave).tobytes()

    def start():
        for overflowed in machine["overflows"]:
            callback(second, samplerate, None, SimpleNamespace(input_overflow=overflowed))

    return _open(samplerate, device, start)

def _open(rate, device, start):
    (folder / "pid").write_text(str(os.getpid()))
    if rate != 44100 or machine["fault"] == "busy":
        raise PortAudioError("Device unavailable")
    if machine["fault"] == "freezes":
        time.sleep(600)
    if machine["fault"] == "dies":
        os._exit(134)
    with (folder / "opened").open("a") as opened:
        print(machine["plugged"][device], file=opened)
    return SimpleNamespace(start=start, latency=0.1)
"""


class Machine:
    def __init__(self, folder):
        self.folder = folder
        (folder / "sounddevice.py").write_text(STAND_IN)
        self.has("Built-in", "USB Headset (hw:1,0)")

    def has(self, *plugged, fault=None, overflows=(False,)):
        state = {"plugged": plugged, "fault": fault, "overflows": overflows}
        (self.folder / "machine.json").write_text(json.dumps(state))

    @property
    def opened(self):
        return (self.folder / "opened").read_text().splitlines()


@pytest.fixture
def machine(monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    for variable in ("SSH_CONNECTION", "WSL_DISTRO_NAME"):
        monkeypatch.delenv(variable, raising=False)
    return Machine(tmp_path)


def first_block(card, name=None):
    with card.listening(name) as blocks:
        return next(blocks)


def play(card):
    with card.playing(np.zeros(160, "float32"), None) as playback:
        playback.finished.wait()
    assert playback.problem is None


def test_records_at_the_devices_own_rate_and_gives_16_khz(machine):
    assert np.nanmedian(hertz(first_block(SoundCard()))) == pytest.approx(200, rel=0.02)


def test_a_name_outlives_its_index_and_its_card_number(machine):
    card = SoundCard()
    name = card.names("input")[1]
    machine.has("Built-in", "Webcam (hw:1,0)", "USB Headset (hw:2,0)")
    first_block(card, name)
    assert machine.opened == ["USB Headset (hw:2,0)"]


def test_the_default_stands_in_until_an_unplugged_microphone_is_back(machine):
    card = SoundCard()
    name = card.names("input")[1]
    machine.has("Built-in")
    first_block(card, name)
    machine.has("Built-in", "USB Headset (hw:1,0)")
    first_block(card, name)
    assert machine.opened == ["Built-in", "USB Headset (hw:1,0)"]


def test_headphones_that_become_the_default_in_mid_sitting_are_used(machine):
    card = SoundCard()
    machine.has("Built-in")
    play(card)
    machine.has("Built-in", "Headphones")
    play(card)
    assert machine.opened == ["Built-in", "Headphones"]


def test_a_microphone_that_stops_in_the_middle_is_reported(machine, monkeypatch):
    monkeypatch.setattr(soundcard, "STALL_SECONDS", 0.01)
    with pytest.raises(SetupError, match="stopped"), SoundCard().listening(None) as blocks:
        list(blocks)


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("freezes", "does not answer"),
        ("dies", "does not answer"),
        ("busy", r"could not be opened \(Device unavailable"),
    ],
)
def test_a_stream_that_will_not_open_is_given_up_and_the_next_one_works(
    machine, monkeypatch, fault, said
):
    card = SoundCard()
    machine.has("Built-in", fault=fault)
    with monkeypatch.context() as hasty, pytest.raises(SetupError, match=said):
        hasty.setattr(soundcard, "OPENING_SECONDS", 3)
        first_block(card)
    with pytest.raises(ProcessLookupError):
        os.kill(int((machine.folder / "pid").read_text()), 0)
    machine.has("Built-in")
    assert len(first_block(card))


@pytest.mark.parametrize(("overflows", "told"), [([False, True], 1), ([True, False], 0)])
def test_samples_lost_during_the_recording_are_reported(machine, overflows, told):
    machine.has("Built-in", overflows=overflows)
    losses = []
    with SoundCard().listening(None, lambda: losses.append(1)) as blocks:
        list(islice(blocks, 2))
    assert len(losses) == told


@pytest.mark.parametrize(
    ("variable", "advice"),
    [("SSH_CONNECTION", "SSH"), ("WSL_DISTRO_NAME", "WSL"), ("X", "Plug in")],
)
def test_having_no_microphone_is_explained(machine, monkeypatch, variable, advice):
    monkeypatch.setenv(variable, "1")
    machine.has()
    with pytest.raises(SetupError, match=f"No microphone found. {advice}"):
        first_block(SoundCard())


def test_missing_portaudio_says_what_to_install(machine):
    machine.has(fault="not installed")
    with pytest.raises(SetupError, match="libportaudio2"):
        SoundCard().find("input", None)


def test_zeros_on_macos_point_to_the_permission(monkeypatch):
    monkeypatch.setattr(devices.sys, "platform", "darwin")
    assert "Privacy & Security" in str(devices.only_zeros())
