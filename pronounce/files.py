"""Writing a file so that no reader, and no later run, ever sees half of it."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A draft that takes the file's place, and its permissions, unless the block fails."""
    path = path.resolve()  # a link stays a link
    draft = path.with_name(f"{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):  # there may be no file yet, and a USB stick has no permissions
                draft.chmod(path.stat().st_mode)
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
