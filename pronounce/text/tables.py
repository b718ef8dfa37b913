"""Compact notation for this package's word lists."""


def words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


def table(listing: str) -> dict[str, tuple[tuple[str, ...], ...]]:
    """`key: a b, c; other: d` as {"key": (("a", "b"), ("c",)), "other": (("d",),)}."""
    entries = (entry.split(":") for entry in listing.split(";"))
    return {
        key.strip(): tuple(tuple(option.split()) for option in options.split(","))
        for key, options in entries
    }
