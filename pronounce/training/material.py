"""Encoded clips other than natives': learners, model voices, noises and spoiled recordings."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

import msgspec
import numpy as np
from numpy.random import Generator

from pronounce.acoustics.alignment import Alignment
from pronounce.acoustics.voices import Voice
from pronounce.audio.files import read_audio
from pronounce.audio.samples import FRAME_SAMPLES
from pronounce.evaluation.corpus import Utterance
from pronounce.text import read_script
from pronounce.text.phones import bare
from pronounce.text.script import Word
from pronounce.text.voice_symbols import voice_symbols
from pronounce.training.augment import faded, spoil
from pronounce.training.clips import Clipper, Cut
from pronounce.training.store import Encoded, Store

AUGMENTED_COPIES = 2
WORDS_CUT_OUT = 2
SHORTEST_WORD_FRAMES = 13
NOISES_PER_HOUR = 40
SPOILED_ONE_IN = 4
FULL_VOWELS = ("AE", "EH", "IH", "AA", "OW", "AH")


def learners(store: Store, utterances: Sequence[Utterance]) -> list[Encoded]:
    def cut(utterance: Utterance, clipper: Clipper) -> Iterator[Cut]:
        samples = read_audio(utterance.audio)
        for copy in range(1 + AUGMENTED_COPIES):
            yield clipper.learner(utterance, samples, augmented=copy > 0)

    return store.encoded("learners", utterances, cut)


def learners_words(
    store: Store, clips: Sequence[Encoded], align: Callable[[Encoded], Alignment]
) -> list[Encoded]:
    """Cut out as natives' are, or being cut out would be a sign of a native."""

    def cut(encoded: Encoded, clipper: Clipper) -> Iterator[Cut]:
        rated, chance = encoded.clip.rated, clipper.chance
        assert rated
        words = [[*run] for _, run in groupby(align(encoded).phones, lambda phone: phone.word)]
        long = [w for w in words if len(w) > 1 and w[-1].end - w[0].start >= SHORTEST_WORD_FRAMES]
        for number in chance.permutation(len(long))[:WORDS_CUT_OUT]:
            first, *_, last = long[number]
            word = rated.words[first.word]
            mark = word.accuracy if word.accuracy is not None else 5 * np.mean(word.phones_accuracy)
            marks = word.raters.get("accuracy", [float(mark)])
            alone = Utterance(
                audio=rated.audio,
                text=word.text,
                speaker=rated.speaker,
                words=[word],
                raters={"total": marks, "accuracy": marks},
            )
            samples = faded(encoded.samples[first.start * FRAME_SAMPLES : last.end * FRAME_SAMPLES])
            yield clipper.learner(alone, clipper.in_a_room(samples)[0], chance.random() < 0.7)

    return store.encoded("words of learners", [e for e in clips if not e.clip.augmented], cut)


def voices(store: Store, texts: Sequence[str], speakers: Mapping[str, Voice]) -> list[Encoded]:
    """Half of the sentences are asked of the voices with some stresses and vowels moved."""

    def say(number: int, clipper: Clipper) -> Iterator[Cut]:
        script, chance = read_script(texts[number]), clipper.chance
        moved = chance.random() < 0.5
        said = [_moved(w, chance) if moved else w.pronunciations[0].sounds for w in script.words]
        phones = " | ".join(map(" ".join, said))
        name = [*speakers][number % len(speakers)]
        samples = speakers[name].say(voice_symbols(read_script(script.text, phones)))
        for augmented in (False, True):
            yield clipper.voice(samples, name, script.text, phones, augmented)

    return store.encoded("voices", range(len(texts)), say)


def noises(store: Store, hours_of_speech: float) -> list[Encoded]:
    jobs = range(round(hours_of_speech * NOISES_PER_HOUR))
    return store.encoded("noises", jobs, lambda number, clipper: [clipper.noise(number)])


def spoiled(store: Store, clips: Sequence[Encoded]) -> list[Encoded]:
    def cut(encoded: Encoded, clipper: Clipper) -> Iterator[Cut]:
        samples = spoil(encoded.samples, clipper.chance, clipper.noises)
        yield msgspec.structs.replace(encoded.clip, augmented=True), samples

    clean = [e for e in clips if not e.clip.augmented]
    return store.encoded("spoiled", clean[::SPOILED_ONE_IN], cut)


def _moved(word: Word, chance: Generator) -> tuple[str, ...]:
    sounds = [*word.pronunciations[0].sounds]
    main = [at for at, sound in enumerate(sounds) if sound.endswith("1")]
    others = [at for at, sound in enumerate(sounds) if sound.endswith(("0", "2"))]
    if len(main) == 1 and others and chance.random() < 0.7:
        (old,), new = main, int(chance.choice(others))
        sounds[new] = (
            f"{chance.choice(FULL_VOWELS) if sounds[new] == 'AH0' else bare(sounds[new])}1"
        )
        sounds[old] = "AH0" if chance.random() < 0.5 else f"{bare(sounds[old])}0"
    return tuple(sounds)
