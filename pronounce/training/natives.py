"""From a corpus of native speech to encoded clips: phrases and cut-outs, some of them edited."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, lru_cache
from multiprocessing import get_context

import msgspec
import numpy as np

from pronounce.audio.files import read_audio
from pronounce.evaluation.corpus import Utterance
from pronounce.files import write_whole
from pronounce.training import citation
from pronounce.training.clips import Clipper, Cut
from pronounce.training.passages import Passage, cut_outs, passage_of, phrases
from pronounce.training.restressing import restressed
from pronounce.training.sphinx import STEPS_PER_SECOND, Labels, label
from pronounce.training.splicing import Donors
from pronounce.training.store import Encoded, Store

SECONDS_PER_CUT_OUT = 1.7
SPLICED_SHARE = 0.3
RESTRESSED_SHARE = 0.18
COPIES_OF_A_WORD = 2
MOST_DONORS = 120
UNHEARD = np.zeros(0, np.float32)


def native_clips(store: Store, name: str, utterances: Sequence[Utterance]) -> list[Encoded]:
    jobs = _labelled(store, name, utterances)

    @lru_cache(64)
    def heard(number: int) -> Passage:
        utterance, labels = jobs[number]
        return passage_of(labels, read_audio(utterance.audio))

    @lru_cache(4)
    def donors(speaker: str) -> Donors:
        own = [n for n, (u, _) in enumerate(jobs) if u.speaker == speaker][:MOST_DONORS]
        silent = [passage_of(jobs[n][1], UNHEARD) for n in own]
        return Donors(silent, lambda number: heard(own[number]))

    def cut(number: int, clipper: Clipper) -> Iterator[Cut]:
        whole, speaker, chance = heard(number), jobs[number][0].speaker, clipper.chance
        if len(whole.words) == 1:
            pieces = [(whole.cut(whole.said), True)] * COPIES_OF_A_WORD
        else:
            count = round(len(whole.owners) / STEPS_PER_SECOND / SECONDS_PER_CUT_OUT)
            pieces = [(phrase, False) for phrase in phrases(whole)]
            pieces += [(piece, True) for piece in cut_outs(whole, count, chance)]
        for piece, alone in pieces:
            if piece.is_in_the_dictionary():
                edit = chance.random()
                if edit < SPLICED_SHARE:
                    piece = donors(speaker).spliced(piece, chance)
                elif edit < SPLICED_SHARE + RESTRESSED_SHARE * (2 if alone else 1):
                    piece = restressed(piece, chance)
                yield clipper.native(piece, speaker, alone)

    return store.encoded(name, range(len(jobs)), cut)


def citation_clips(store: Store, name: str, utterances: Sequence[Utterance]) -> list[Encoded]:
    jobs = _labelled(store, name, utterances)

    @cache
    def chosen() -> dict[int, list[list[int]]]:
        passages = [passage_of(labels, UNHEARD) for _, labels in jobs]
        return citation.choose(passages, np.random.default_rng(store.seed))

    def cut(number: int, clipper: Clipper) -> Iterator[Cut]:
        utterance, labels = jobs[number]
        if pieces := chosen().get(number):
            whole = passage_of(labels, read_audio(utterance.audio))
            for syllable in filter(Passage.is_in_the_dictionary, map(whole.cut_alone, pieces)):
                said = citation.drawn_out(syllable, clipper.chance)
                yield clipper.native(said, utterance.speaker, alone=True, slow=True)

    return store.encoded(f"syllables of {name}", range(len(jobs)), cut)


def _labelled(
    store: Store, name: str, utterances: Sequence[Utterance]
) -> list[tuple[Utterance, Labels]]:
    file = store.folder / f"labels of {name}.json"
    if not file.exists():
        found: list[Labels | None] = []
        # pocketsphinx holds the interpreter lock, so threads would take turns.
        with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
            audio, texts = [u.audio for u in utterances], [u.text for u in utterances]
            for labels in pool.map(label, audio, texts, chunksize=8):
                found.append(labels)
                store.progress(f"Labelling {name}", len(found), len(utterances))
        write_whole(file, msgspec.json.encode(found))
    stored = msgspec.json.decode(file.read_bytes(), type=list[Labels | None])
    fitting = [(u, labels) for u, labels in zip(utterances, stored, strict=True) if labels]
    return sorted(fitting, key=lambda pair: pair[0].speaker)
