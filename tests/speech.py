"""A learner for the tests: a British voice that the heads were never trained on."""

from functools import cache

from pronounce.acoustics.cache import Cache
from pronounce.acoustics.voices import Voice
from pronounce.config import Config
from pronounce.paths import cache_dir
from pronounce.progress import quiet
from pronounce.text import read_script
from pronounce.text.voice_symbols import voice_symbols

SENTENCE = "The big ship was slowly moving."


@cache
def _learner():
    return Voice("en_GB-cori-high", Cache(cache_dir() / "tests"), Config(), quiet)


def say(text, phones=None):
    return _learner().say(voice_symbols(read_script(text, phones)))
