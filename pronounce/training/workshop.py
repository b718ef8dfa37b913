"""What scorers train on. Each thing is made on first use, and the slow ones are kept on disk."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from pronounce.acoustics.cache import Cache
from pronounce.acoustics.posteriorgram import PosteriorgramHead
from pronounce.acoustics.speech import Acoustics, load_encoder, model_voices
from pronounce.acoustics.weights import fingerprint, load_head, save_head
from pronounce.config import Config
from pronounce.evaluation.corpus import Utterance
from pronounce.lazy import lazy
from pronounce.parallel import in_order
from pronounce.progress import Progress
from pronounce.text import read_script
from pronounce.text.voice_symbols import voice_symbols
from pronounce.training import material
from pronounce.training.clips import Cut, voice_clip
from pronounce.training.examples import Example, Replayed, examples_of, script_of
from pronounce.training.fitting import Fitting, seeded, speaker_folds
from pronounce.training.frames import Frames, StateInventory, native_frames, placed_frames
from pronounce.training.posteriorgram import BATCH_FRAMES, PosteriorgramSettings, fit_posteriorgram
from pronounce.training.store import Encoded, Store

FOLDS = 2
# Of the epochs that each fold is given.
ALIGNER_SHARE = 0.2
FINAL_SHARE = 0.5
VOICED_LEARNERS = 420
VOICED_NATIVES = 120


@dataclass
class Workshop:
    native_corpus: Sequence[Utterance]
    learner_corpus: Sequence[Utterance]
    folder: Path
    settings: PosteriorgramSettings
    config: Config
    seed: int
    progress: Progress

    def __post_init__(self) -> None:
        encoder = load_encoder(
            self.settings.encoder, self.settings.layers, self.config, self.progress
        )
        self._store = Store(self.folder, encoder, self.seed, self.progress)
        self._cache = Cache(self.folder / "references")
        self._voices = model_voices(self._cache, self.config, self.progress)

    def fitting(self, name: str, steps: int) -> Fitting:
        return Fitting(name, max(steps, 1), device=self.config.device, progress=self.progress)

    @lazy
    def natives(self) -> list[Encoded]:
        return material.natives(self._store, self.native_corpus)

    @lazy
    def learners(self) -> list[Encoded]:
        return material.learners(self._store, self.learner_corpus)

    @lazy
    def voiced(self) -> list[Encoded]:
        """Unaugmented clips whose sentences the model voices say too."""
        learners = [e for e in self.learners if not e.clip.augmented]
        natives = [
            e for e in self.natives if not e.clip.augmented and 12 <= len(e.clip.spans) <= 40
        ]
        return _spread(learners, VOICED_LEARNERS) + _spread(natives, VOICED_NATIVES)

    @lazy
    def clips(self) -> list[Encoded]:
        """All the speech: natives', learners' and the model voices'."""

        def say(text: str, chance: Generator) -> Iterator[Cut]:
            symbols = voice_symbols(read_script(text))
            for name, voice in self._voices.items():
                yield voice_clip(voice.say(symbols), name, text, chance)

        texts = [encoded.clip.text for encoded in self.voiced]
        return self.natives + self.learners + self._store.encoded("voices", texts, say)

    @lazy
    def examples(self) -> list[Example]:
        clips = self.clips + material.spoiled(self._store, self.clips)
        _ = self._cross_fitted  # once, before the threads ask for it side by side

        def make(number: int) -> list[Example]:
            chance = np.random.default_rng([self.seed, number])
            other = script_of(clips[chance.integers(len(clips))].clip)
            return list(examples_of(self.attempt(clips[number]), clips[number].clip, other, chance))

        examples = []
        for number, made in enumerate(in_order(make, range(len(clips)))):
            examples += made
            self.progress("Gathering phone evidence", number + 1, len(clips))
        return examples

    def attempt(self, encoded: Encoded) -> Replayed:
        """The clip as heard by a posteriorgram that was not trained on its speaker.

        One that was would give cleaner evidence than a scorer will ever meet again.
        """
        acoustics = self._cross_fitted[self._folds.get(encoded.clip.speaker, 0)]
        return Replayed(acoustics, encoded, script_of(encoded.clip))

    def posteriorgram_file(self) -> Path:
        """The head that ships: the first fold's, trained on with every speaker."""
        file = self._head_file("posteriorgram")
        if not file.exists():
            start, epochs = self._cross_fitted[0].head, self.settings.epochs * FINAL_SHARE
            self._fit_head("posteriorgram", self._frames, epochs, start)
        return file

    def _fold_file(self, fold: int) -> Path:
        name = f"posteriorgram without {fold}"
        if not self._head_file(name).exists():
            frames = [f for f in self._frames if self._folds.get(f.speaker) != fold]
            self._fit_head(name, frames, self.settings.epochs)
        return self._head_file(name)

    @lazy
    def _folds(self) -> dict[str, int]:
        natives = speaker_folds([u.speaker for u in self.native_corpus], FOLDS)
        return natives | speaker_folds([u.speaker for u in self.learner_corpus], FOLDS)

    @lazy
    def _cross_fitted(self) -> list[Acoustics]:
        if not all(self._head_file(f"posteriorgram without {n}").exists() for n in range(FOLDS)):
            _ = self._frames  # once, before the folds ask for it side by side
        return [
            Acoustics(
                self._store.encoder,
                load_head(file, PosteriorgramHead),
                fingerprint(file),
                self._voices,
                self._cache,
            )
            for file in in_order(self._fold_file, range(FOLDS))
        ]

    @lazy
    def _native_frames(self) -> list[Frames]:
        noises = material.noises(self._store, self.native_corpus)
        return [*map(native_frames, self.natives), *map(Frames.silent, noises)]

    @lazy
    def _frames(self) -> list[Frames]:
        """Natives' frames, and the others', which a first quick head has to place."""
        if not self._head_file("aligner").exists():
            self._fit_head("aligner", self._native_frames, self.settings.epochs * ALIGNER_SHARE)
        aligner = load_head(self._head_file("aligner"), PosteriorgramHead)
        placed = in_order(lambda e: placed_frames(e, aligner), self.clips[len(self.natives) :])
        return [*self._native_frames, *placed]

    def _head_file(self, name: str) -> Path:
        return self.folder / f"{name}, {self.settings.epochs:g} epochs.safetensors"

    def _fit_head(
        self,
        name: str,
        frames: Sequence[Frames],
        epochs: float,
        start: PosteriorgramHead | None = None,
    ) -> None:
        inventory = StateInventory(self._native_frames)
        arguments = {
            "encoder": self.settings.encoder,
            "layers": self.settings.layers,
            "features": self._store.encoder.width,
            "states_per_phone": inventory.per_phone,
        }
        head = seeded(self.seed, lambda: PosteriorgramHead(**arguments))  # type: ignore[arg-type]
        if start:
            head.load_state_dict(start.state_dict())
        steps = round(epochs * sum(len(f.phones) for f in frames) / BATCH_FRAMES)
        fitting = replace(self.fitting(name, steps), learning_rate=3e-3, weight_decay=0.05)
        fit_posteriorgram(head, frames, inventory, fitting, np.random.default_rng(self.seed))
        save_head(self._head_file(name), head, **arguments)


def _spread(clips: list[Encoded], count: int) -> list[Encoded]:
    return clips[:: -(-len(clips) // count) or 1]
