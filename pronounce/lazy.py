"""An attribute that is worked out on first use."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property as lazy
else:

    class lazy:  # noqa: N801
        """`functools.cached_property` without Python 3.11's lock.

        That lock is shared by all instances, so threads could encode only one recording at a time.
        """

        def __init__(self, work):
            self.work, self.__doc__ = work, work.__doc__

        def __get__(self, instance, owner):
            if instance is None:
                return self
            return instance.__dict__.setdefault(self.work.__name__, self.work(instance))


__all__ = ["lazy"]
