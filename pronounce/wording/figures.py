"""A scorer's own figures, whatever they are, as one short line."""

from collections.abc import Iterator
from typing import Any

from pronounce.scoring.result import Result

LONGEST_LIST = 8
LONGEST_TEXT = 200


def scorer_lines(result: Result) -> Iterator[tuple[str, str]]:
    """Each scorer's name, with its figures or why there are none."""
    yield from ((name, _figures(figures)) for name, figures in result.scorers.items())
    yield from ((name, f"skipped: {reason}") for name, reason in result.skipped.items())
    yield from ((name, f"FAILED: {problem}") for name, problem in result.failed.items())


def _figures(figures: dict[str, Any]) -> str:
    return ", ".join(
        f"{key} {_shown(value)}" for key, value in figures.items() if value is not None
    )


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3g}" if abs(value) < 100 else f"{value:.0f}"
    if isinstance(value, dict):
        return f"({_figures(value)})"
    if isinstance(value, list | tuple):
        more = ", …" * (len(value) > LONGEST_LIST)
        return f"[{', '.join(map(_shown, value[:LONGEST_LIST]))}{more}]"
    text = str(value)[:LONGEST_TEXT]
    return text if text.isprintable() else repr(text)
