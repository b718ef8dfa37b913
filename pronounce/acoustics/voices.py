"""The model voices: Piper, given phonemes and never text, so that it says what is expected."""

import json
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import soxr
from onnxruntime import GraphOptimizationLevel

from pronounce.acoustics.cache import Arrays, Cache
from pronounce.acoustics.carrier import Carrier
from pronounce.acoustics.network import open_session, session_options
from pronounce.acoustics.pretrained import Pretrained
from pronounce.audio.samples import SAMPLE_RATE, Samples
from pronounce.config import Config
from pronounce.progress import Progress

SENTENCE_GAP = np.zeros(SAMPLE_RATE // 4, np.float32)
PEAK = 0.8 * 32767
DURATIONS = b"/Ceil_output_0"
"""The node of Piper's graph that holds each input's length in frames."""


class Style(NamedTuple):
    length: float = 1
    """How many times longer each sound is than the voice would make it."""
    carrier: Carrier = Carrier()


PLAIN = Style()


class Voice:
    def __init__(
        self, files: tuple[Pretrained, Pretrained], cache: Cache, config: Config, progress: Progress
    ) -> None:
        """`files` are its network and its settings."""
        self._files = files
        self._cache, self._config, self._progress = cache, config, progress
        self._loading = threading.Lock()
        self._loaded: tuple[Any, dict[str, Any]] | None = None

    def say(self, sentences: Sequence[Sequence[str]], style: Style = PLAIN) -> Samples:
        """Speak sentences of espeak's symbols."""

        def synthesise() -> Arrays:
            said = (self._say("".join(symbols), style) for symbols in sentences)
            audio = np.concatenate([part for each in said for part in (SENTENCE_GAP, each)][1:])
            return {"audio": (audio * (PEAK / np.abs(audio).max())).astype(np.int16)}

        key = (sentences,) if style == PLAIN else (sentences, style)
        audio = self._cache.get((self._files[0].sha256, *key), synthesise)["audio"]
        return audio.astype(np.float32) / np.float32(32768)

    def _say(self, symbols: str, style: Style) -> Samples:
        session, settings = self.load()
        numbers, phrase = settings["phoneme_id_map"], style.carrier.around(symbols)
        # Piper's input: a start mark, then the symbols, each followed by padding, and an end mark.
        padded = [n for symbol in ("^", *phrase) for n in numbers[symbol] + numbers["_"]]
        inputs = np.array([padded + numbers["$"]], np.int64)
        lengths = np.array([inputs.size], np.int64)
        # Noise, length and noise in the durations. Without noise, a text always sounds the same.
        scales = np.array([0, style.length, 0], np.float32)
        audio, durations = session.run(
            None, {"input": inputs, "input_lengths": lengths, "scales": scales}
        )
        said: Samples = soxr.resample(audio.ravel(), settings["audio"]["sample_rate"], SAMPLE_RATE)
        ends = (durations.cumsum() * len(said) / durations.sum()).astype(np.int64)
        return style.carrier.cut_from(said, starts=ends[1:-2:2])

    def load(self) -> tuple[Any, dict[str, Any]]:
        with self._loading:
            if self._loaded is None:
                network, settings = (f.fetch(self._config, self._progress) for f in self._files)
                self._loaded = _open_voice(network), json.loads(settings.read_bytes())
            return self._loaded


def _open_voice(file: Path) -> Any:
    options = session_options()
    # Optimising the graph takes as long as saying two sentences, and saves a tenth on each.
    options.graph_optimization_level = GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_cpu_mem_arena = False  # it would keep the longest sentence's memory for good
    return open_session(file, options, appended=_durations_output())


def _durations_output() -> bytes:
    """One more output for the network. Protobuf merges what is appended to a message."""
    addition = DURATIONS
    for field in (1, 12, 7):  # as the name, of an output, of the graph
        addition = bytes([field << 3 | 2, len(addition)]) + addition
    return addition
