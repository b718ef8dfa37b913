"""The `pronounce` command."""

import io
import sys
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command line, and exit with one of the codes in `exits`."""
    from pronounce.cli.app import app

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Piped output is otherwise in a legacy code page on Windows, which has no IPA.
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Expanding wildcards on Windows would also expand the ones in a sentence.
    app(arguments, prog_name="pronounce", windows_expand_args=False)
