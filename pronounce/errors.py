"""Failures that a user can act on. Each message is one line that names the cause."""


class PronounceError(Exception):
    """Base of every expected failure."""


class InputError(PronounceError):
    """A recording, text, manifest, deck or setting cannot be used as given."""


class SetupError(PronounceError):
    """A model, plugin or device is missing or broken."""
