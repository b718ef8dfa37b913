"""English text into words, syllables and phones."""

from pronounce.text.reading import read_script
from pronounce.text.tokens import MAX_WORDS

__all__ = ["MAX_WORDS", "read_script"]
