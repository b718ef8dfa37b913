"""An offline English pronunciation coach.

The public names load on first use, so that `pronounce --help` does not wait for the models.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING

# Nothing leaves the machine. Each library reads its switch when it is imported, by anyone.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

if TYPE_CHECKING:
    from pronounce.config import Config
    from pronounce.errors import InputError, PronounceError, SetupError
    from pronounce.scoring.attempt import Attempt
    from pronounce.scoring.coach import Coach
    from pronounce.scoring.request import Request
    from pronounce.scoring.result import Result
    from pronounce.scoring.scorer import Scorer, Verdict, hookimpl
else:
    _HOMES = {
        "Attempt": "scoring.attempt",
        "Coach": "scoring.coach",
        "Config": "config",
        "InputError": "errors",
        "PronounceError": "errors",
        "Request": "scoring.request",
        "Result": "scoring.result",
        "Scorer": "scoring.scorer",
        "SetupError": "errors",
        "Verdict": "scoring.scorer",
        "hookimpl": "scoring.scorer",
    }

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'pronounce' has no attribute {name!r}")
        return getattr(import_module(f"pronounce.{_HOMES[name]}"), name)


__all__ = [
    "Attempt",
    "Coach",
    "Config",
    "InputError",
    "PronounceError",
    "Request",
    "Result",
    "Scorer",
    "SetupError",
    "Verdict",
    "hookimpl",
]
