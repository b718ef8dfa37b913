"""What scorers train on. Each thing is made on first use, and the slow ones are kept on disk."""

import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from numpy.random import Generator

from pronounce.acoustics.alignment import Alignment, align
from pronounce.acoustics.cache import Cache
from pronounce.acoustics.encoder import Encoder
from pronounce.acoustics.extra_speech import EXTRA_SPEECH_FILE
from pronounce.acoustics.network import Network
from pronounce.acoustics.posteriorgram import Listeners
from pronounce.acoustics.speech import Acoustics, model_voices
from pronounce.acoustics.stress import STRESS_FILE
from pronounce.audio.samples import FRAME_SECONDS, Samples
from pronounce.config import Config
from pronounce.evaluation.corpus import Utterance
from pronounce.lazy import lazy
from pronounce.parallel import in_order
from pronounce.progress import Progress
from pronounce.training import extra_speech, material, stress
from pronounce.training.examples import Example, examples_of
from pronounce.training.export import export_posteriorgram
from pronounce.training.fitting import Fitting, seeded, speaker_folds
from pronounce.training.frames import Frames, StateInventory, native_frames, placed_frames
from pronounce.training.natives import citation_clips, native_clips
from pronounce.training.networks.posteriorgram import PosteriorgramHead
from pronounce.training.posteriorgram import BATCH_FRAMES, PosteriorgramSettings, fit_posteriorgram
from pronounce.training.replay import Replayed, script_of
from pronounce.training.store import Encoded, Store

FOLDS = 2
HELD_OUT_ONE_IN = 3
"""Of the native speakers. The scorers learn from these, and only the last head hears them."""
VOICED_TEXTS = 500
TORCH_WEIGHTS = "head.pt"

Made = TypeVar("Made")


@dataclass
class TrainingData:
    native_corpora: Mapping[str, Sequence[Utterance]]
    learner_corpus: Sequence[Utterance]
    noises: Sequence[Samples]
    encoder: Encoder
    folder: Path
    settings: PosteriorgramSettings
    config: Config
    seed: int
    progress: Progress

    def __post_init__(self) -> None:
        self._store = Store(self.folder, self.encoder, self.noises, self.seed, self.progress)
        self._cache = Cache(self.folder / "references")
        self._voices = model_voices(self._cache, self.config, self.progress)
        self._heads = self.folder / f"{self.settings.epochs:g} epochs"
        self._folds = speaker_folds([u.speaker for u in self.learner_corpus], FOLDS)
        self._held_out = {
            speaker
            for corpus in self.native_corpora.values()
            for speaker, fold in speaker_folds([u.speaker for u in corpus], HELD_OUT_ONE_IN).items()
            if fold == 1
        }

    def fitting(self, name: str, steps: int) -> Fitting:
        return Fitting(name, max(steps, 1), device=self.config.device, progress=self.progress)

    def each(
        self,
        task: str,
        clips: Sequence[Encoded],
        work: Callable[[Encoded, Generator], Iterable[Made]],
    ) -> list[Made]:
        """All that `work` makes of the clips, on every core. Each has its own random numbers."""

        def one(number: int) -> list[Made]:
            return [*work(clips[number], np.random.default_rng([self.seed, number]))]

        made = []
        for number, some in enumerate(in_order(one, range(len(clips)))):
            made += some
            self.progress(task, number + 1, len(clips))
        return made

    @lazy
    def natives(self) -> list[Encoded]:
        corpora = self.native_corpora.items()
        return [e for name, corpus in corpora for e in native_clips(self._store, name, corpus)]

    @lazy
    def citations(self) -> list[Encoded]:
        corpora = self.native_corpora.items()
        return [e for name, corpus in corpora for e in citation_clips(self._store, name, corpus)]

    @lazy
    def learners(self) -> list[Encoded]:
        return material.learners(self._store, self.learner_corpus)

    @lazy
    def learners_words(self) -> list[Encoded]:
        _ = self._first_listeners  # once, before the threads ask for it side by side
        return material.learners_words(self._store, self.learners, self._first_alignment)

    @lazy
    def voices(self) -> list[Encoded]:
        texts = [utterance.text for utterance in self.learner_corpus]
        return material.voices(self._store, texts[:: len(texts) // VOICED_TEXTS or 1], self._voices)

    @lazy
    def clips(self) -> list[Encoded]:
        """The speech that `attempt` can replay: held-out natives', learners' and the voices'."""
        natives = [e for e in self.natives + self.citations if e.clip.speaker in self._held_out]
        return natives + self.learners + self.learners_words + self.voices

    @lazy
    def examples(self) -> list[Example]:
        clips = self.clips + material.spoiled(self._store, self.clips)
        _ = self._complete

        def make(encoded: Encoded, chance: Generator) -> Iterable[Example]:
            other = script_of(clips[chance.integers(len(clips))].clip)
            return examples_of(self.attempt(encoded), encoded.clip, other, chance)

        return self.each("Gathering phone evidence", clips, make)

    def attempt(self, encoded: Encoded) -> Replayed:
        """The clip as heard by a posteriorgram that was not trained on its speaker.

        One that was would give cleaner evidence than a scorer will ever meet again.
        """
        return self._replay(self._complete, encoded)

    def core_heads(self) -> Path:
        """A folder of the heads that every scorer shares."""
        folder = self._adapted("every speaker", lambda _: True)
        for file in (self._extra_speech_file(), self._stress_file()):
            shutil.copy(file, folder)
        return folder

    def _replay(self, by_fold: Sequence[Acoustics], encoded: Encoded) -> Replayed:
        fold = self._folds.get(encoded.clip.speaker, len(encoded.steps) % FOLDS)
        return Replayed(by_fold[fold], encoded, script_of(encoded.clip))

    @lazy
    def _cross_fitted(self) -> list[Acoustics]:
        def without(fold: int) -> Acoustics:
            def keep(speaker: str) -> bool:
                return speaker not in self._held_out and self._folds.get(speaker) != fold

            folder = self._adapted(f"without fold {fold}", keep)
            listeners = Listeners(folder)
            return Acoustics(
                self.encoder, listeners, None, None, str(folder), self._voices, self._cache
            )

        if not all(
            (self._heads / f"without fold {n}" / TORCH_WEIGHTS).exists() for n in range(FOLDS)
        ):
            # Once, before the folds ask for them side by side.
            _ = self._placed_frames, self._native_frames, self._citation_frames
        return [*in_order(without, range(FOLDS))]

    @lazy
    def _complete(self) -> list[Acoustics]:
        network = Network(self._extra_speech_file())
        return [replace(acoustics, extra_speech=network) for acoustics in self._cross_fitted]

    def _extra_speech_file(self) -> Path:
        file = self._heads / EXTRA_SPEECH_FILE
        if not file.exists():
            by_fold = self._cross_fitted
            rows = self.each(
                "Gathering extra speech",
                [encoded for encoded in self.clips if encoded.clip.kind != "voice"][::2],
                lambda e, chance: extra_speech.rows_of(self._replay(by_fold, e), e.clip, chance),
            )
            extra_speech.fit(
                rows, self.fitting("extra speech", extra_speech.STEPS), self.seed, file
            )
        return file

    def _stress_file(self) -> Path:
        file = self._heads / STRESS_FILE
        if not file.exists():
            _ = self._complete
            words = self.each(
                "Gathering stresses",
                self.clips,
                lambda e, _: stress.words_of(self.attempt(e), e.clip),
            )
            stress.fit(words, self.fitting("stress", stress.STEPS), self.seed, file)
        return file

    @lazy
    def _native_frames(self) -> list[Frames]:
        hours = sum(len(encoded.steps) for encoded in self.natives) * FRAME_SECONDS / 3600
        noises = material.noises(self._store, hours)
        return [*map(native_frames, self.natives), *map(Frames.silent, noises)]

    @lazy
    def _citation_frames(self) -> list[Frames]:
        return [*map(native_frames, self.citations)]

    @lazy
    def _placed_frames(self) -> list[Frames]:
        clips = self.learners + self.learners_words + self.voices
        return self.each(
            "Placing phones", clips, lambda e, _: [placed_frames(e, self._first_alignment(e))]
        )

    def _first_alignment(self, encoded: Encoded) -> Alignment:
        return align(script_of(encoded.clip), self._first_listeners(encoded.features))

    @lazy
    def _first_listeners(self) -> Listeners:
        return Listeners(self._first_head())

    def _first_head(self) -> Path:
        """Trained on natives alone. It places learners' phones, and the others start from it."""
        folder = self._heads / "natives"
        if not (folder / TORCH_WEIGHTS).exists():
            heard = [f for f in self._native_frames if f.encoded.clip.speaker not in self._held_out]
            self._fit(folder, [heard], self.settings.epochs)
        return folder

    def _adapted(self, name: str, keep: Callable[[str], bool]) -> Path:
        """The first head, trained with equal parts of learners, natives and drawn-out syllables."""
        folder = self._heads / name
        if not (folder / TORCH_WEIGHTS).exists():
            pools = [
                [frames for frames in pool if keep(frames.encoded.clip.speaker)]
                for pool in (self._placed_frames, self._native_frames, self._citation_frames)
            ]
            self._fit(folder, pools, self.settings.learner_epochs, start=self._first_head())
        return folder

    def _fit(
        self, folder: Path, pools: list[list[Frames]], epochs: float, start: Path | None = None
    ) -> None:
        """`epochs` are over the first of the pools, which have equal shares of each batch."""
        inventory = StateInventory(self._native_frames)
        sizes = (self.encoder.width, len(self.settings.layers), inventory.per_phone)
        head = seeded(self.seed, lambda: PosteriorgramHead(*sizes))
        if start:
            head.load_state_dict(torch.load(start / TORCH_WEIGHTS))
        steps = round(epochs * len(pools) * sum(len(f.phones) for f in pools[0]) / BATCH_FRAMES)
        fitting = self.fitting(f"the posteriorgram ({folder.name})", steps)
        fitting = replace(fitting, learning_rate=1.5e-3 if start else 3e-3, weight_decay=0.05)
        fit_posteriorgram(head, pools, inventory, fitting, np.random.default_rng(self.seed))
        export_posteriorgram(head, folder)
        torch.save(head.state_dict(), folder / "draft")
        (folder / "draft").replace(folder / TORCH_WEIGHTS)  # last: it marks the head as finished
