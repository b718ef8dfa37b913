"""Find microphones and speakers by name, and say what to do when there are none."""

import os
import re
import sys
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from pronounce.errors import SetupError

Kind: TypeAlias = Literal["input", "output"]

NOUNS: dict[Kind, str] = {"input": "microphone", "output": "speakers"}
# ALSA numbers its cards in the order in which they were plugged in.
CARD_NUMBER = re.compile(r" \(hw:\d+,(\d+)\)$")


@dataclass(frozen=True)
class Device:
    name: str
    index: int
    """Good only in the process that listed it: remember the name."""
    rate: int
    """Its own sample rate. Many devices refuse any other."""
    default: bool


Plugged: TypeAlias = dict[Kind, list[Device]]


def start_portaudio() -> Any:
    """The sounddevice module. PortAudio lists the devices only now, as it starts."""
    try:
        import sounddevice
    except OSError as error:
        raise SetupError(
            "PortAudio is not installed. Install it (Debian, Ubuntu: sudo apt install "
            "libportaudio2; Fedora: sudo dnf install portaudio) and start again."
        ) from error
    except Exception as error:  # PortAudioError, which cannot be named without the import
        raise SetupError(f"PortAudio did not start ({error}). {_advice()}") from error
    return sounddevice


def plugged_in(library: Any) -> Plugged:
    try:
        # Windows lists each device once for each of its four sound systems.
        system = library.query_hostapis(library.default.hostapi)
        found = [library.query_devices(index) for index in system["devices"]]
    except library.PortAudioError:
        found = []
    return {
        kind: [
            Device(
                name=CARD_NUMBER.sub(r" (\1)", info["name"]),
                index=info["index"],
                rate=round(info["default_samplerate"]),
                default=info["index"] == system[f"default_{kind}_device"],
            )
            for info in found
            if info[f"max_{kind}_channels"]
        ]
        for kind in NOUNS
    }


def choose(plugged: Plugged, kind: Kind, name: str | None) -> Device:
    """The device of that name if it is plugged in, or else the system's default."""
    if not plugged[kind]:
        raise SetupError(f"No {NOUNS[kind]} found. {_advice()}")
    return max(plugged[kind], key=lambda device: (device.name == name, device.default))


def only_zeros() -> SetupError:
    """A working microphone always hears some noise; one that is muted or forbidden gives zeros."""
    advice = {
        "darwin": "Allow your terminal in System Settings > Privacy & Security > Microphone.",
        "win32": "Unmute it, and allow desktop apps in Settings > Privacy > Microphone.",
    }.get(sys.platform, "Unmute it, or choose another in the set-up.")
    return SetupError(f"The microphone gave pure silence. {advice}")


def _advice() -> str:
    if "SSH_CONNECTION" in os.environ:
        return "SSH carries no sound: run pronounce on the computer in front of you."
    if "WSL_DISTRO_NAME" in os.environ:
        return "WSL has no sound device of its own: install pronounce in Windows itself."
    return "Plug in a headset and check the system's sound settings."
