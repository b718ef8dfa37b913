"""How often a second recogniser takes the model's word for its minimal pair.

    python benchmarks/voices.py

The judge is wav2vec2-base-960h, which shares nothing with the Whisper encoder that checks the
readings. It hears the word whose spelling has the higher CTC likelihood. None of these pairs was
used to choose the carrier phrases.
"""

import numpy as np
import torch
from transformers import Wav2Vec2CTCTokenizer, Wav2Vec2ForCTC

from pronounce import Coach
from pronounce.acoustics.cache import Cache
from pronounce.acoustics.speech import model_voices
from pronounce.audio.samples import SAMPLE_RATE
from pronounce.paths import cache_dir
from pronounce.progress import quiet
from pronounce.scoring.checked_reading import WORD_STYLES
from pronounce.text.voice_symbols import voice_symbols

JUDGE = "facebook/wav2vec2-base-960h"
# The Minimal Pairs deck's.
PAIRS = """
    sheep/ship bad/bed sit/seat pull/pool think/sink right/light best/vest fan/van cap/cup men/man
    let/late bear/pear bag/back she/see watch/wash vet/wet three/tree they/day mouse/mouth
    choose/shoes walk/work price/prize thing/thin goat/coat collect/correct taught/thought
    grass/glass live/leave heat/eat luck/lock
"""
ROOM_SAMPLES = SAMPLE_RATE * 15 // 100
NOISE = 0.001


class Judge:
    def __init__(self):
        self.network = Wav2Vec2ForCTC.from_pretrained(JUDGE).eval()
        self.letters = Wav2Vec2CTCTokenizer.from_pretrained(JUDGE).get_vocab()

    @torch.inference_mode()
    def hears(self, samples, words):
        # It never met digital silence, or a word with no room around it.
        sound = np.pad(samples / np.abs(samples).max(), ROOM_SAMPLES)
        sound = sound + np.random.default_rng(0).normal(0, NOISE, len(sound))
        sound = torch.tensor((sound - sound.mean()) / sound.std(), dtype=torch.float32)
        frames = self.network(sound[None]).logits[0].log_softmax(-1)

        def cost(word):
            spelling = torch.tensor([self.letters[letter] for letter in f"{word.upper()}|"])
            lengths = (len(frames),), (len(spelling),)
            return torch.nn.functional.ctc_loss(frames, spelling, *lengths, reduction="sum")

        return min(words, key=cost)


def main():
    coach, judge = Coach(), Judge()
    pairs = [pair.split("/") for pair in PAIRS.split()]
    voices = model_voices(Cache(cache_dir() / "references"), coach.config, quiet)
    print("| voice | reading | taken for the other word | which |\n|---|---|---|---|")
    for name, voice in voices.items():
        for reading in ("said alone", "cut from a phrase", "checked"):
            misheard = []
            for pair in pairs:
                for word in pair:
                    symbols = voice_symbols(coach.read(word))
                    if reading == "checked":
                        samples = coach.model_reading(word, voice=name).samples
                    elif reading == "said alone":
                        samples = voice.say(symbols)
                    else:
                        samples = voice.say(symbols, WORD_STYLES[0])
                    misheard += [word] * (judge.hears(samples, pair) != word)
            share = f"{len(misheard)} of {2 * len(pairs)}"
            print(f"| {name} | {reading} | {share} | {', '.join(misheard)} |", flush=True)


if __name__ == "__main__":
    main()
