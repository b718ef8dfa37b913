"""From corpus folders to encoded clips: natives, learners, model voices and empty rooms."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import msgspec
from numpy.random import Generator

from pronounce.evaluation.corpus import Utterance
from pronounce.files import write_whole
from pronounce.text import lexicon
from pronounce.training.augment import spoil
from pronounce.training.clips import Cut, learner_clip, native_clips, noise_clip
from pronounce.training.sphinx import Labels, label
from pronounce.training.store import Encoded, Store

AUGMENTED_COPIES = 2
UTTERANCES_PER_NOISE = 10


def natives(store: Store, utterances: Sequence[Utterance]) -> list[Encoded]:
    labelled = zip(utterances, _labels(store, utterances), strict=True)
    jobs = [(utterance, labels) for utterance, labels in labelled if labels]
    phrases = store.encoded("natives", jobs, lambda job, chance: native_clips(*job, chance))
    # Natives are taken as perfect, which does not hold against a guessed pronunciation.
    return [e for e in phrases if all(map(lexicon.known, e.clip.text.split()))]


def learners(store: Store, utterances: Sequence[Utterance]) -> list[Encoded]:
    clips = []
    for copy in range(1 + AUGMENTED_COPIES):

        def cut(utterance: Utterance, chance: Generator, copy: int = copy) -> Iterator[Cut]:
            yield learner_clip(utterance, chance, augmented=copy > 0)

        clips += store.encoded(f"learners-{copy}", utterances, cut)
    return clips


def noises(store: Store, utterances: Sequence[Utterance]) -> list[Encoded]:
    jobs = range(len(utterances) // UTTERANCES_PER_NOISE)
    return store.encoded("noises", jobs, lambda number, chance: [noise_clip(number, chance)])


def spoiled(store: Store, clips: Sequence[Encoded]) -> list[Encoded]:
    def cut(encoded: Encoded, chance: Generator) -> Iterator[Cut]:
        yield msgspec.structs.replace(encoded.clip, augmented=True), spoil(encoded.samples, chance)

    return store.encoded("spoiled", [e for e in clips if not e.clip.augmented][::3], cut)


def _labels(store: Store, utterances: Sequence[Utterance]) -> list[Labels | None]:
    file = store.folder / "labels.json"
    if not file.exists():
        found: list[Labels | None] = []
        # pocketsphinx holds the interpreter lock, so threads would take turns.
        with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
            audio, texts = [u.audio for u in utterances], [u.text for u in utterances]
            for labels in pool.map(label, audio, texts, chunksize=8):
                found.append(labels)
                store.progress("Labelling natives", len(found), len(utterances))
        write_whole(file, msgspec.json.encode(found))
    return msgspec.json.decode(file.read_bytes(), type=list[Labels | None])
