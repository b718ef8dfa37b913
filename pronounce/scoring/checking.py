"""A Verdict, checked against its Attempt before anything is built on it."""

import json
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pronounce.errors import SetupError
from pronounce.scoring.attempt import Attempt
from pronounce.scoring.scorer import Verdict

DECIMALS = 4


@dataclass(frozen=True)
class CheckedVerdict:
    score: float | None
    word_scores: NDArray[np.float64] | None
    phone_scores: NDArray[np.float64] | None
    difference: NDArray[np.float64] | None
    point: tuple[float, float] | None
    figures: dict[str, Any]
    """What the result shows under the scorer's name."""


def check(verdict: object, attempt: Attempt) -> CheckedVerdict:
    """Raises SetupError, naming the part, if the verdict breaks the contract."""
    if not isinstance(verdict, Verdict):
        raise SetupError(f"returned {type(verdict).__name__}, not a Verdict")
    words, phones, completeness = 0, 0, 1.0
    if attempt.text is not None:
        words, phones = len(attempt.script.words), len(attempt.alignment.phones)
        completeness = attempt.alignment.completeness
    given = _numbers("score", verdict.score, (), 0, 100)
    place = _numbers("point", verdict.point, (2,), -1e6, 1e6)
    score = None if given is None else round(float(given) * completeness, 1)
    point = None if place is None else (round(float(place[0]), 3), round(float(place[1]), 3))
    parts = {"score": score, "point": point and list(point)}
    return CheckedVerdict(
        score,
        _numbers("word_scores", verdict.word_scores, (words,), 0, 100),
        _numbers("phone_scores", verdict.phone_scores, (phones,), 0, 100),
        _numbers("difference", verdict.difference, (attempt.frames,), 0, 1),
        point,
        {name: part for name, part in parts.items() if part is not None}
        | {name: part for name, part in _plain(verdict.details).items() if name not in parts},
    )


def _numbers(
    part: str, given: ArrayLike | None, shape: tuple[int, ...], lowest: float, highest: float
) -> NDArray[np.float64] | None:
    if given is None:
        return None
    try:
        numbers = np.asarray(given, np.float64)
    except (TypeError, ValueError) as error:
        raise SetupError(f"{part} is not made of numbers: {error}") from error
    if numbers.shape != shape:
        raise SetupError(f"{part} has the shape {numbers.shape}, not {shape}")
    if not np.isfinite(numbers).all():
        raise SetupError(f"{part} holds NaN or infinity")
    if ((numbers < lowest) | (numbers > highest)).any():
        raise SetupError(f"{part} is not between {lowest:g} and {highest:g}")
    return numbers


def _plain(details: dict[str, Any]) -> dict[str, Any]:
    try:
        text = json.dumps(dict(details), allow_nan=False, default=lambda array: array.tolist())
    except (AttributeError, TypeError, ValueError) as error:
        raise SetupError(f"details hold NaN or something else that is not JSON: {error}") from error
    plain: dict[str, Any] = json.loads(text, parse_float=lambda x: round(float(x), DECIMALS))
    return plain
