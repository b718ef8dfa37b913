"""When each phone of a text was said, in a reading with skips, restarts, fillers and pauses."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pronounce.acoustics.posteriorgram import COLUMNS, SILENCE, Hearing
from pronounce.acoustics.viterbi import JUNCTION, Graph, best_path
from pronounce.lazy import lazy
from pronounce.text.phones import VOWELS
from pronounce.text.script import Pronunciation, Script, Word

FILLER = SILENCE + 1
"""The column for speech that is not in the text."""
ANYTHING = FILLER + 1
"""What a word that was attempted takes in, whatever it was said as."""

# Costs, in nats.
PAUSE_COST = 1.0
FILLER_COST = 10.0
SKIP_COST = 6.0
SKIPPED_PHONE_COST = 2.5
VARIANT_COST = 0.5
STOP_COST = 10.0
EASY_FILLER_COST = 3.0
EASY_FILLER_FIT = 0.5
"""What `realign` asks instead, and the share of a frame's likeliest sound that it then earns."""
PASSED_FILLER_FIT = 0.9
RULED_OUT = -12.0
ENTRY_WEIGHT = 2.5
"""Or a word that was never said could be squeezed in cheaply, at one frame a phone."""
FRAMES_TO_SAY_A_PHONE = 2
NEVER = 1e9
KEEP_READING = 1000.0
"""How many times dearer it is to skip a word once it has been found."""
MOST_PASSES = 2
SKIPPING_BY_MISFIT = ((0.5, 1), (1, 2))
"""Mean costs of a frame, in nats, and how many times dearer skipping is at each."""

HESITATION = ("AA", "AH", "M")  # "uh" and "um"
ALIKE = (
    (*VOWELS, "L", "R", "W", "Y"),
    ("M", "N", "NG", "L"),
    ("B", "D", "DH", "G", "K", "P", "T"),
    ("CH", "DH", "F", "HH", "JH", "S", "SH", "TH", "V", "Z", "ZH"),
)


def _tolerance() -> NDArray[np.float32]:
    """How well each sound heard stands for each column: a wrong phone still holds its place."""
    table = np.full((SILENCE + 1, ANYTHING + 1), 0.004, np.float32)
    for group in ALIKE:
        members = [COLUMNS[phone] for phone in group]
        table[np.ix_(members, members)] = 0.03
    table[:SILENCE, SILENCE] = 0.003
    table[:SILENCE, FILLER:], table[SILENCE, FILLER:] = 0.07, 0.3
    table[[COLUMNS[phone] for phone in HESITATION], FILLER:] = 0.3
    np.fill_diagonal(table, 1)
    return table


TOLERANCE = _tolerance()


class AlignedPhone(NamedTuple):
    phone: str
    word: int
    stress: int
    """That of its syllable."""
    start: int
    end: int
    """Frames from `start` up to `end`. In an omitted word there are none."""
    column: int
    """The phone's column in the posteriorgram, or an accepted variant's if that was said."""

    @property
    def read(self) -> bool:
        return self.end > self.start


@dataclass(frozen=True)
class Alignment:
    pronunciations: tuple[Pronunciation, ...]
    """For each word, the accepted pronunciation that the speaker came nearest to."""
    phones: tuple[AlignedPhone, ...]
    """Every phone of those, in order."""
    columns: NDArray[np.int64]
    """What each frame was aligned to: a phone's column, `SILENCE` or `FILLER`."""
    guessed: tuple[bool, ...]
    """For each word, whether its pronunciation is a guess."""
    attempted: frozenset[int]
    """The words that have quite other speech in their place."""

    @property
    def completeness(self) -> float:
        """The share of the text's phones that lie in words that were read."""
        return float(self.read.mean())

    @lazy
    def read(self) -> NDArray[np.bool_]:
        """For each phone, whether its word was read."""
        return np.array([phone.read for phone in self.phones])

    @lazy
    def judged(self) -> NDArray[np.bool_]:
        """For each phone, whether it was read and, unless all of those are guesses, is no guess."""
        known = self.read & ~np.array([self.guessed[phone.word] for phone in self.phones])
        return known if known.any() else self.read

    def per_judged_phone(self, of_those_judged: ArrayLike) -> NDArray[np.float64]:
        """One value for each row of the evidence, as one for every phone, with 0 for the rest."""
        values = np.zeros(len(self.phones))
        values[self.judged] = of_those_judged
        return values

    def per_phone(self, of_those_read: ArrayLike) -> NDArray[np.float64]:
        """One value for each phone that was read, as one for every phone, with 0 for the rest."""
        values = np.zeros(len(self.phones))
        values[self.read] = of_those_read
        return values

    def per_frame(self, per_phone: NDArray[np.float64]) -> NDArray[np.float64]:
        """One value for each phone, as one for each frame, with 0 between the words."""
        values = np.zeros(len(self.columns))
        for phone, value in zip(self.phones, per_phone, strict=True):
            values[phone.start : phone.end] = value
        return values


def align(script: Script, hearing: Hearing) -> Alignment:
    scores = _scores(hearing)
    alignment = _align(script.words, scores, attempted=(), skipping_costs=1)
    if alignment.read.all():
        return alignment
    # When little fits anyway, a word that does not fit is weak evidence that it was left out.
    fits = scores[np.arange(len(scores)), alignment.columns][alignment.columns < SILENCE]
    skipping_costs = float(np.interp(-fits.mean(), *SKIPPING_BY_MISFIT)) if len(fits) else 1
    # A word that is asked for alone is what any speech was meant to be.
    attempted = {0} if len(script.words) == 1 else _attempted(alignment, hearing.spoken)
    for _ in range(MOST_PASSES if attempted or skipping_costs > 1 else 0):
        alignment = _align(script.words, scores, attempted, skipping_costs)
        if not (more := _attempted(alignment, hearing.spoken)):
            break
        attempted |= more
    return alignment


def realign(script: Script, alignment: Alignment, hearing: Hearing) -> Alignment:
    """The same words, where passing over any speech at all is cheap."""
    scores = _scores(hearing)
    scores[:, FILLER] = np.log(EASY_FILLER_FIT * hearing.phones[:, :SILENCE].max(1) + 1e-2)
    # Or a word could trade places with a long "um", for the sake of its vowel.
    scores[(alignment.columns == FILLER) & hearing.spoken, FILLER] = np.log(PASSED_FILLER_FIT)
    freer = _align_again(script, replace(alignment, attempted=frozenset()), scores)
    # In a long, weak reading, passing over it all can look so good that the beam loses the text.
    return freer if _words_read(freer) == _words_read(alignment) else alignment


def settle(
    script: Script, alignment: Alignment, hearing: Hearing, extra: Sequence[tuple[int, int]]
) -> Alignment:
    """The same words, with just these stretches passed over.

    Any other speech is given back to the word beside it, whose wrong or added sound it is.
    """
    if not extra and not (alignment.columns == FILLER).any():
        return alignment
    scores = _scores(hearing)
    scores[:, FILLER] = RULED_OUT
    for start, end in extra:
        scores[start:end] = RULED_OUT
        scores[start:end, FILLER] = 0
    return _align_again(script, alignment, scores)


def _scores(hearing: Hearing) -> NDArray[np.float32]:
    scores: NDArray[np.float32] = np.log(np.einsum("fh,hc->fc", hearing.phones, TOLERANCE))
    return scores


def _words_read(alignment: Alignment) -> set[int]:
    return {phone.word for phone in alignment.phones if phone.read}


def _align_again(script: Script, alignment: Alignment, scores: NDArray[np.float32]) -> Alignment:
    omitted = set(range(len(script.words))) - _words_read(alignment)
    return _align(
        script.words, scores, alignment.attempted, KEEP_READING, omitted, EASY_FILLER_COST
    )


def _attempted(alignment: Alignment, spoken: NDArray[np.bool_]) -> set[int]:
    """Skipped words with other speech in their place: they were said wrongly, not left out."""
    phones = alignment.phones
    filler = (alignment.columns == FILLER) & spoken
    attempted = set()
    for read, run in groupby(range(len(phones)), lambda i: phones[i].read):
        if not read:
            indices = list(run)
            start = phones[indices[0] - 1].end if indices[0] else 0
            end = phones[indices[-1] + 1].start if indices[-1] + 1 < len(phones) else None
            # After the last word, stray sounds are likelier, so more speech is asked for.
            room = filler[start:end].sum() // (FRAMES_TO_SAY_A_PHONE * (2 if end is None else 1))
            unsaid = {phones[i].word for i in indices[room:]}
            attempted |= {phones[i].word for i in indices[:room]} - unsaid
    return attempted


def _align(
    words: Sequence[Word],
    scores: NDArray[np.float32],
    attempted: Collection[int],
    skipping_costs: float,
    omitted: Collection[int] = (),
    filler_cost: float = FILLER_COST,
) -> Alignment:
    graph, variant_nodes = _reading_graph(words, attempted, skipping_costs, omitted, filler_cost)
    path = best_path(graph, scores, ENTRY_WEIGHT)
    counts = np.bincount(path, minlength=len(graph.columns))
    first_frames = np.zeros_like(counts)
    first_frames[path[::-1]] = np.arange(len(path))[::-1]
    starts, ends = first_frames.tolist(), (first_frames + counts).tolist()
    columns = graph.columns[path, 0]
    chosen, phones = [], []
    for number, (word, firsts) in enumerate(zip(words, variant_nodes, strict=True)):
        variant = int(counts[firsts].argmax())
        node = firsts[variant]
        chosen.append(word.pronunciations[variant])
        for syllable in chosen[-1].syllables:
            for phone in syllable.phones:
                start, end = starts[node], ends[node]
                column, other = graph.columns[node].tolist()
                if (
                    other not in (column, ANYTHING)
                    and (scores[start:end, other] - scores[start:end, column]).sum() > 0
                ):
                    column = columns[start:end] = other
                phones.append(AlignedPhone(phone, number, syllable.stress, start, end, column))
                node += 1
    guessed = tuple(word.guessed for word in words)
    return Alignment(tuple(chosen), tuple(phones), columns, guessed, frozenset(attempted))


def _reading_graph(
    words: Sequence[Word],
    attempted: Collection[int],
    skipping_costs: float,
    omitted: Collection[int],
    filler_cost: float,
) -> tuple[Graph, list[list[int]]]:
    """Every way to read the words, and the first node of each word's pronunciations.

    A stage is the gap before a word (pause, filler, skipping, ready) and its pronunciations.
    """
    columns: list[tuple[int, int]] = []
    arcs: list[tuple[int, float]] = []
    arc_starts, stage_starts, variant_nodes, ready_nodes = [0], [], [], []

    def add(column: int, other: int, *incoming: tuple[int, float]) -> int:
        node = len(columns)
        columns.append((column, other))
        arcs.extend(incoming if column == JUNCTION else [(node, 0.0), *incoming])
        arc_starts.append(len(arcs))
        return node

    finishing: list[tuple[int, float]] = []
    passing: list[tuple[int, float]] = []
    for number, word in enumerate([*words, None]):
        stage_starts.append(len(columns))
        ready = len(columns) + 3
        pause = add(SILENCE, SILENCE, (ready, PAUSE_COST))
        filler = add(FILLER, FILLER, (ready, filler_cost))
        skipping = add(JUNCTION, JUNCTION, *passing)
        add(JUNCTION, JUNCTION, *finishing, (pause, 0.0), (filler, 0.0), (skipping, 0.0))
        ready_nodes.append(ready)
        if word is None:
            break
        finishing, firsts = [], []
        for variant, pronunciation in enumerate(word.pronunciations):
            firsts.append(len(columns))
            last = (ready, NEVER if number in omitted else VARIANT_COST * bool(variant))
            for phone, other in zip(pronunciation.phones, pronunciation.also_accepted, strict=True):
                # An attempted word takes in whatever was said, or its neighbours would have to.
                second = ANYTHING if number in attempted else COLUMNS[other or phone]
                last = (add(COLUMNS[phone], second, last), 0.0)
            finishing.append(last)
        variant_nodes.append(firsts)
        cost = skipping_costs * SKIPPED_PHONE_COST * len(word.pronunciations[0].phones)
        passing = [(ready, skipping_costs * SKIP_COST + cost), (skipping, cost)]
        if number in omitted:
            passing = [(ready, 0.0)]
        elif number in attempted:
            passing = []

    final_costs = np.full(len(columns), np.inf)
    final_costs[ready_nodes] = [skipping_costs * STOP_COST] * len(words) + [0]
    final_costs[ready_nodes[: max(attempted, default=-1) + 1]] = NEVER
    sources, costs = zip(*arcs, strict=True)
    graph = Graph(
        np.array(columns),
        np.array([*stage_starts, len(columns)]),
        np.array(arc_starts),
        np.array(sources),
        np.array(costs),
        ready_nodes[0],
        final_costs,
    )
    return graph, variant_nodes
