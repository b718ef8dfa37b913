"""Loops that numba compiles."""

from collections.abc import Callable
from typing import TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """Compiled once and kept, and run without the interpreter lock."""
    try:
        return cast(Function, njit(cache=True, nogil=True)(function))
    except RuntimeError:  # neither the install nor the user's cache can be written to
        return cast(Function, njit(nogil=True)(function))
