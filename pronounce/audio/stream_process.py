"""One PortAudio stream, in a process of its own.

A call into PortAudio can block for ever, or abort, when the sound server freezes or dies, and only
a process can be stopped from outside. A new process also sees what has just been plugged in.

The two sides exchange pickles. The parent says when to begin; the child sends what is plugged in;
the parent sends a device and, to play, its samples; the child sends the stream's latency, and then
each block heard, or None once the sound has been played. A failure is sent in place of any of them.
"""

import os
import pickle
import queue
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO, Any

from pronounce.audio.devices import NOUNS, Device, plugged_in, start_portaudio
from pronounce.errors import SetupError

LATENCY_SECONDS = 0.15
"""Enough buffer to ride out a busy moment, since takes are scored while they are recorded."""


class StreamProcess:
    """The parent's side. The process waits, with no device open, until it is sent something."""

    def __init__(self) -> None:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # ALSA's complaints
        )
        assert process.stdin and process.stdout
        self._requests = process.stdin
        self._answers: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=_collect, args=(process.stdout, self._answers), daemon=True).start()
        self.kill = weakref.finalize(self, _kill, process, process.stdin)

    def send(self, request: object) -> None:
        with suppress(OSError):  # it has died, which `receive` will say
            _send(self._requests, request)

    def receive(self, seconds: float, otherwise: str) -> Any:
        """The next answer. If the process is dead or silent, a SetupError that says `otherwise`."""
        try:
            answer = self._answers.get(timeout=seconds)
        except queue.Empty:
            answer = EOFError
        if answer is EOFError:
            raise SetupError(otherwise)
        if isinstance(answer, SetupError):
            raise answer
        return answer


def _kill(process: "subprocess.Popen[bytes]", requests: IO[bytes]) -> None:
    process.kill()
    with suppress(OSError):
        requests.close()
    with suppress(subprocess.TimeoutExpired):  # a stuck driver can delay even this
        process.wait(0.5)


def _collect(pipe: IO[bytes], messages: "queue.SimpleQueue[Any]") -> None:
    with pipe, suppress(EOFError, pickle.UnpicklingError):
        while True:
            messages.put(pickle.load(pipe))
    messages.put(EOFError)


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _serve(request: Callable[[], Any]) -> Iterator[object]:
    """The child's answers, in turn."""
    request()
    library = start_portaudio()
    yield plugged_in(library)
    device, sound = request()
    events: queue.SimpleQueue[object] = queue.SimpleQueue()
    try:
        stream = _open(library, device, sound, events.put)
        stream.start()
    except library.PortAudioError as error:
        raise SetupError(
            f"The {NOUNS['input' if sound is None else 'output']} could not be opened "
            f"({error.args[0]}). Close other programs that use sound, or choose another in the "
            "set-up."
        ) from None
    yield stream.latency
    while True:
        yield events.get()


def _open(library: Any, device: Device, sound: bytes | None, tell: Callable[[object], None]) -> Any:
    remaining = memoryview(sound or b"")

    def keep(block: Any, frames: int, time: object, status: Any) -> None:
        tell((bytes(block), status.input_overflow))

    def fill(block: Any, *_: object) -> None:
        nonlocal remaining
        now, remaining = remaining[: len(block)], remaining[len(block) :]
        block[:] = bytes(now).ljust(len(block), b"\0")
        if not now:
            raise library.CallbackStop

    options = {
        "samplerate": device.rate,
        "device": device.index,
        "channels": 1,
        "dtype": "float32",
        "latency": LATENCY_SECONDS,
    }
    if sound is None:
        return library.RawInputStream(callback=keep, **options)
    return library.RawOutputStream(callback=fill, finished_callback=lambda: tell(None), **options)


def _main() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not land among the answers
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def live_as_long_as_the_parent() -> None:
        _collect(sys.stdin.buffer, requests)
        os._exit(0)

    threading.Thread(target=live_as_long_as_the_parent, daemon=True).start()
    try:
        for answer in _serve(requests.get):
            _send(answers, answer)
    except SetupError as error:
        _send(answers, error)
    finally:
        os._exit(1)  # PortAudio's own farewell can hang too


if __name__ == "__main__":
    _main()
