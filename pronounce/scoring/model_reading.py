"""The reading that a learner hears and copies."""

import numpy as np

from pronounce.acoustics.cache import Arrays
from pronounce.acoustics.speech import Acoustics
from pronounce.acoustics.voices import PLAIN, Style
from pronounce.audio.samples import Samples
from pronounce.prosody import shaping
from pronounce.scoring.attempt import Attempt
from pronounce.text.script import Script
from pronounce.text.voice_symbols import voice_symbols


def read_aloud(acoustics: Acoustics, script: Script, voice: str, style: Style = PLAIN) -> Samples:
    """The script in a model voice, with the melody that it calls for."""
    symbols = voice_symbols(script)
    plain = acoustics.voices[voice].say(symbols, style)
    if not (plan := shaping.plan(script.words)):
        return plain

    def shape() -> Arrays:
        heard = Attempt(acoustics, plain, script)
        shaped = shaping.shaped(heard.samples, heard.utterance, plan)
        return {"audio": (shaped * 32767).astype(np.int16)}

    key = ("shaped", shaping.VERSION, voice, symbols, style, plan)
    return acoustics.cache.get(key, shape)["audio"].astype(np.float32) / np.float32(32768)
