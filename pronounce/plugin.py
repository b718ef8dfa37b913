"""All that a scorer needs at run time. docs/plugins.md describes each name."""

from pronounce.acoustics.cache import Arrays
from pronounce.acoustics.evidence import Evidence
from pronounce.acoustics.network import Network
from pronounce.acoustics.posteriorgram import SILENCE
from pronounce.acoustics.speech import Reference, Speech
from pronounce.errors import InputError, SetupError
from pronounce.kernel import kernel
from pronounce.lazy import lazy
from pronounce.scoring.attempt import Attempt
from pronounce.scoring.scorer import Scorer, Verdict, for_training, hookimpl
from pronounce.text.phones import PHONES

__all__ = [
    "PHONES",
    "SILENCE",
    "Arrays",
    "Attempt",
    "Evidence",
    "InputError",
    "Network",
    "Reference",
    "Scorer",
    "SetupError",
    "Speech",
    "Verdict",
    "for_training",
    "hookimpl",
    "kernel",
    "lazy",
]
