"""The bullet or number that opens an item of a list, and is not said."""

import re

# Word copies the bullets of its symbol fonts as characters for private use.
_BULLET = r"[•◦‣⁃∙·▪▫■□●○◆◇❖➢➤►▶→✓✔☐\uf020-\uf0ff]"
_LABEL = r"(?:\d{1,3}|[a-z]|[ivx]{2,5})"
LIST_MARK = re.compile(
    rf"""
    {_BULLET} \s*
    | (?: [-*+–—o] | {_LABEL}\. | \(?(?i:{_LABEL})\) | \d{{1,3}}(?:\.\d{{1,3}})+\. ) \s+
    | \d{{1,3}}[.)] (?=[A-Z][a-z' ])
    | (?: [§Øü] | (?i:{_LABEL})\. | \d{{1,3}}(?:\.\d{{1,3}})* ) [ ]*\t\s*  # only before a tab
    """,
    re.VERBOSE,
)
