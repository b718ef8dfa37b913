"""Correct how a word is said, and keep that in My words."""

from __future__ import annotations

from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pronounce.deck import Sentence
from pronounce.errors import InputError
from pronounce.practice.activities import hear_sentence
from pronounce.practice.background import off_loop
from pronounce.practice.steps import Steps
from pronounce.scoring.result import WordResult, unmeasured_word

if TYPE_CHECKING:
    from pronounce.audio.samples import Samples
    from pronounce.practice.engine import Engine
    from pronounce.practice.headset import Headset
    from pronounce.text.script import Pronunciation

IGNORE = "ignore"
SHORTEST_SAMPLES = 3200


@dataclass(frozen=True)
class Reading:
    word: WordResult
    """In syllables, to be shown."""
    phones: str
    """To be spoken."""
    entry: str
    """To be saved: as the learner typed it, if they did."""


@dataclass(frozen=True)
class Correction:
    """Of one word in one sentence. The text rules are slow to load, so they run on a thread."""

    sentence: Sentence
    index: int
    word: str

    async def known_readings(self) -> list[Reading]:
        def look_up() -> list[Reading]:
            from pronounce.text.corrections import possible_readings

            return [self._reading(way) for way in possible_readings(self.sentence.text, self.index)]

        return await off_loop(look_up)

    def typed(self, notation: str) -> Reading:
        """From a respelling, IPA or ARPAbet."""
        from pronounce.text.corrections import as_said
        from pronounce.text.notation import parse_pronunciation

        first, *_ = parse_pronunciation(notation)
        return replace(self._reading(as_said(self.word, first)), entry=notation)

    async def said(self, do: Steps) -> Reading:
        """From the learner's own voice."""

        def listen(headset: Headset) -> Samples:
            from pronounce.practice.recorder import record_until_pause

            with closing(headset.listen(do.controls)) as blocks:
                return record_until_pause(blocks, do.controls)

        heard = await do.headset(listen)
        if len(heard) >= SHORTEST_SAMPLES and (
            phones := await do.engine(lambda engine: engine.coach.hear(heard))
        ):
            return self.typed(" ".join(phones))
        raise InputError("No word was heard. Try again, or type it.")

    async def play(self, reading: Reading, do: Steps) -> None:
        await hear_sentence(Sentence(self.word, phones=reading.phones), do)

    async def save(self, entry: str | None, do: Steps) -> None:
        """Keep a reading's entry or `IGNORE`, or with None go back to the dictionary."""
        if do.state.saver is None or (path := do.state.config.my_words) is None:
            raise InputError("Nothing is saved in the demo.")
        await do.engine(partial(self._save, Path(path), entry))

    def _save(self, path: Path, entry: str | None, engine: Engine) -> None:
        from pronounce.text.corrections import entry_name
        from pronounce.text.my_words import save_my_word

        save_my_word(path, entry_name(self.sentence.text, self.index), entry)
        in_deck, without = (
            engine.read(one).words[self.index].pronunciations[0]
            for one in (self.sentence, replace(self.sentence, phones=None))
        )
        if in_deck.sounds != without.sounds:
            raise InputError("Saved for other sentences. Here the deck says how to say this word.")

    def _reading(self, way: Pronunciation) -> Reading:
        phones = " ".join(way.sounds)
        return Reading(unmeasured_word(self.word, way, "ok"), phones, phones)
