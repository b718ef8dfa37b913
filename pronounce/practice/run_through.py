"""Say a whole deck from the top, in one take."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from pronounce.deck import Deck, Sentence
from pronounce.errors import InputError
from pronounce.practice.background import off_loop
from pronounce.practice.session import Exercise, drill_of
from pronounce.practice.take import Take
from pronounce.scoring.result import WordResult

if TYPE_CHECKING:
    from pronounce.practice.engine import Engine
    from pronounce.practice.equipment import Equipment
    from pronounce.practice.steps import Steps
    from pronounce.text.script import Script

MOST_MINUTES = 30
MOST_WORDS = 6000
LONGEST_DRILL = 30


@dataclass(eq=False)
class RunThrough:
    """The screen reads these figures while other threads move them on."""

    deck: Deck
    lines: list[Sentence] = field(default_factory=list)
    """The deck's, without any that cannot be read as English."""
    scripts: list[Script] = field(default_factory=list)
    seconds: float = 0
    words_read: int = 0
    seconds_scored: float = 0
    troubles: list[str] = field(default_factory=list)
    """What went wrong without costing the take."""
    take: Take | None = None
    drill: Deck | None = None

    async def prepare(self, do: Steps) -> None:
        if sum(len(line.text.split()) for line in self.deck.sentences) > MOST_WORDS:
            raise InputError(f"A run-through can have {MOST_WORDS:,} words. Split this deck.")
        if not self.lines:
            self.lines, self.scripts = await do.engine(self._read)
            if left_out := len(self.deck.sentences) - len(self.lines):
                self.troubles.append(f"Lines that are not English are left out: {left_out}.")
        await do.engine(lambda engine: engine.coach)

    async def record(self, do: Steps) -> None:
        await self.prepare(do)

        def make(equipment: Equipment) -> Take | None:
            from pronounce.practice.long_capture import record_run_through

            return record_run_through(equipment, self, do.controls, do.state.saver)

        await do.keep(make, partial(setattr, self, "take"))

    def words_by_line(self) -> list[list[WordResult]]:
        assert self.take
        words = iter(self.take.result.words)
        return [[next(words) for _ in script.words] for script in self.scripts]

    def drill_words(self, problems: list[WordResult]) -> Deck:
        self.drill = Deck("Problem words", tuple(map(drill_of, problems[:LONGEST_DRILL])))
        return self.drill

    def _read(self, engine: Engine) -> tuple[list[Sentence], list[Script]]:
        lines, scripts = [], []
        for line in self.deck.sentences:
            try:
                scripts.append(engine.read(line))
                lines.append(line)
            except InputError:
                if not lines and line is self.deck.sentences[-1]:
                    raise
        return lines, scripts


async def guessed_words(deck: Deck, do: Steps) -> list[Exercise]:
    """For each word whose sounds are a guess, its first sentence with the cursor on it."""

    def find(engine: Engine) -> list[Exercise]:
        found: dict[str, Exercise] = {}
        for line in deck.sentences:
            with suppress(InputError):  # it is refused, with the cause, in its turn
                for index, word in enumerate(engine.read(line).words):
                    if word.guessed and not word.ignored and word.text.casefold() not in found:
                        found[word.text.casefold()] = Exercise(
                            line, engine.expected(line), word=index
                        )
        return list(found.values())

    return await do.engine(find)


async def rescue_run_throughs(do: Steps) -> list[Take]:
    """Score and save any that an earlier sitting did not finish."""
    saver = do.state.saver
    if not saver or not await off_loop(lambda: any(saver.history.drafts_folder.glob("*.wav"))):
        return []
    coach = await do.engine(lambda engine: engine.coach)

    def rescue() -> list[Take]:
        from pronounce.practice.long_capture import rescue

        return list(rescue(coach, saver, audio=do.state.config.save_audio))

    return await off_loop(rescue)
