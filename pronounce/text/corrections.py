"""What a learner chooses from when a word is not read as they say it."""

import re

from pronounce.text import heteronyms, lexicon
from pronounce.text.phones import Sounds
from pronounce.text.reading import read_script
from pronounce.text.script import Pronunciation
from pronounce.text.tokens import tokenize


def possible_readings(text: str, at: int) -> list[Pronunciation]:
    """Every way that we know to say the text's word, whether or not it fits there."""
    token = tokenize(text)[at]
    alone = read_script(token.text).words[0].pronunciations
    listed = [as_said(token.text, sounds) for sounds in lexicon.known(token.key)]
    in_place = read_script(text).words[at].pronunciations[:1]
    return list({way.sounds: way for way in (*in_place, *alone, *listed)}.values())


def as_said(word: str, sounds: Sounds) -> Pronunciation:
    """The word in syllables, with those sounds."""
    return read_script(word, " ".join(sounds)).words[0].pronunciations[0]


def entry_name(text: str, at: int) -> str:
    """What to save a correction under. One that may not hold elsewhere names the neighbours."""
    tokens = tokenize(text)
    word = tokens[at]
    depends = heteronyms.is_heteronym(word.key) or word.key.isdigit() or len(word.key) == 1
    if not depends or len(tokens) == 1:
        return word.text
    around = tokens[max(at - 2, 0) : at + 3]
    return " ".join(
        f"[{token.text}]" if token is word else re.sub(r"[\[\]]", "-", token.text)
        for token in around
    )
