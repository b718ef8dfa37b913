"""Against a stand-in for sounddevice, so that the machine's own devices play no part."""

import builtins
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from pronounce.audio import devices, soundcard
from pronounce.audio.pitch import hertz
from pronounce.audio.soundcard import SoundCard
from pronounce.errors import SetupError


class PortAudio:
    """Like the real one, it lists devices only when it starts, and each takes one rate only."""

    PortAudioError = type("PortAudioError", (Exception,), {})
    default = SimpleNamespace(hostapi=0)
    _initialized = 1

    def __init__(self, *plugged):
        self.plugged = list(plugged)
        self.opened = []
        self._initialize()

    def _initialize(self):
        self.listed = list(self.plugged)

    def _terminate(self):
        self.listed = []

    def query_hostapis(self, index):
        indices = list(range(len(self.listed)))
        return {"devices": indices, "default_input_device": 0, "default_output_device": -1}

    def query_devices(self, index):
        channels = {"max_input_channels": 1, "max_output_channels": 0}
        return {
            "name": self.listed[index],
            "index": index,
            "default_samplerate": 44100.0,
        } | channels

    def InputStream(self, rate, device, callback, **options):  # noqa: N802
        if rate != 44100 or self.listed[device] not in self.plugged:
            raise self.PortAudioError("Device unavailable")
        self.opened.append(self.listed[device])
        second = np.sin(2 * np.pi * 200 * np.arange(rate) / rate).astype("float32")[:, None]
        return SimpleNamespace(samplerate=rate, start=lambda: callback(second), close=lambda: None)


@pytest.fixture
def portaudio(monkeypatch):
    library = PortAudio("Built-in", "USB Headset (hw:1,0)")
    monkeypatch.setitem(sys.modules, "sounddevice", library)
    for variable in ("SSH_CONNECTION", "WSL_DISTRO_NAME"):
        monkeypatch.delenv(variable, raising=False)
    return library


def first_block(card, name):
    with card.listening(name) as blocks:
        return next(blocks)


def test_records_at_the_devices_own_rate_and_gives_16_khz(portaudio):
    block = first_block(SoundCard(), None)
    assert np.nanmedian(hertz(block)) == pytest.approx(200, rel=0.02)


def test_a_name_outlives_its_index_and_its_card_number(portaudio):
    card = SoundCard()
    name = card.names("input")[1]
    portaudio.plugged = ["Built-in", "Webcam (hw:1,0)", "USB Headset (hw:2,0)"]
    first_block(card, name)
    assert portaudio.opened == ["USB Headset (hw:2,0)"]


def test_the_default_stands_in_until_an_unplugged_microphone_is_back(portaudio):
    card = SoundCard()
    name = card.names("input")[1]
    headset = portaudio.plugged.pop()
    first_block(card, name)
    portaudio.plugged.append(headset)
    first_block(card, name)
    assert portaudio.opened == ["Built-in", headset]


def test_a_microphone_that_stops_in_the_middle_is_reported(portaudio, monkeypatch):
    monkeypatch.setattr(soundcard, "STALL_SECONDS", 0.01)
    with pytest.raises(SetupError, match="stopped"), SoundCard().listening(None) as blocks:
        list(blocks)


@pytest.mark.parametrize(
    ("variable", "advice"),
    [("SSH_CONNECTION", "SSH"), ("WSL_DISTRO_NAME", "WSL"), ("X", "Plug in")],
)
def test_having_no_microphone_is_explained(portaudio, monkeypatch, variable, advice):
    monkeypatch.setenv(variable, "1")
    portaudio.plugged.clear()
    with pytest.raises(SetupError, match=f"No microphone found. {advice}"):
        first_block(SoundCard(), None)


def test_missing_portaudio_says_what_to_install(monkeypatch):
    def without_portaudio(name, *rest, real=builtins.__import__):
        if name == "sounddevice":
            raise OSError("PortAudio library not found")
        return real(name, *rest)

    monkeypatch.setattr(builtins, "__import__", without_portaudio)
    with pytest.raises(SetupError, match="libportaudio2"):
        SoundCard().find("input", None)


def test_zeros_on_macos_point_to_the_permission(monkeypatch):
    monkeypatch.setattr(devices.sys, "platform", "darwin")
    assert "Privacy & Security" in str(devices.only_zeros())
