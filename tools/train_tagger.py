"""Distil the tags that tools/label_text.py gathered into pronounce/text/data/tagger.npz.

python tools/train_tagger.py labelled.pickle
"""

import pickle
import random
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import torch
from measure_heteronyms import read_labelled
from torch import nn

from pronounce.text.heteronym_list import senses
from pronounce.text.tagger import EDGE, HIDDEN, TAGS, UNKNOWN, WEIGHTS, symbol_for

EXAMPLES = Path(__file__).with_name("heteronym_examples.txt")
WORDS, ENDINGS, WIDTH, STATE, INNER = 15_000, 200, 32, 64, 96
EPOCHS, BATCH, EXAMPLE_REPEATS = 3, 96, 8
ALIASES = {"NNP": "NN", "NNPS": "NNS", "JJR": "JJ", "JJS": "JJ", "RBR": "RB", "RBS": "RB"}
ANY_TAG = 2 ** len(TAGS) - 1

Sentence = list[tuple[str, str, int]]
"""Each word's key, its pause, and a bit for each tag that it may have."""


class Tagger(nn.Module):
    def __init__(self, vectors: torch.Tensor) -> None:
        super().__init__()
        self.vectors = vectors
        self.project = nn.Linear(vectors.shape[1], WIDTH)
        self.own = nn.Embedding(len(vectors), WIDTH)
        nn.init.zeros_(self.own.weight)
        self.left, self.right = (nn.LSTM(WIDTH, STATE, batch_first=True) for _ in range(2))
        self.context = nn.Linear(2 * STATE, INNER)
        self.word = nn.Linear(WIDTH, INNER, bias=False)
        self.tags = nn.Linear(INNER, len(TAGS))

    def embed(self, rows: torch.Tensor) -> torch.Tensor:
        return self.project(self.vectors[rows]) + self.own(rows)

    def forward(self, rows: torch.Tensor, hidden: torch.Tensor) -> torch.Tensor:
        """Logits for all but the edges: first with each word seen, then with it hidden."""
        words = nn.functional.dropout(self.embed(rows), 0.1)
        left, right = self.left(words)[0], self.right(words.flip(1))[0].flip(1)
        context = self.context(torch.cat([left[:, :-2], right[:, 2:]], -1))
        both = [context + self.word(words[:, 1:-1]), context + self.word(self.embed(hidden))]
        return self.tags(torch.stack(both).relu())


def bits(*tags: str) -> int:
    return sum(1 << TAGS.index(tag) for tag in set(tags))


@cache
def taught(key: str, tag: str) -> int:
    tag = ALIASES.get(tag, tag)
    if not tag:
        return ANY_TAG
    if key.endswith("read") and tag in ("VBD", "VBP"):  # The teacher can only guess at its tense.
        return bits("VBD", "VBP")
    return bits(tag if tag in TAGS else "other")


def examples() -> list[Sentence]:
    found = []
    for tokens, names in read_labelled(EXAMPLES):
        sentence = [(token.key, token.pause, ANY_TAG) for token in tokens]
        for at, name in names.items():
            (sense,) = (each for each in senses(tokens[at].key) if each.name == name)
            tags = (tag for tag, share in sense.shares.items() if share >= 0.1)
            sentence[at] = (tokens[at].key, tokens[at].pause, bits(*tags))
        found.append(sentence)
    return found


def vocabulary_of(sentences: list[Sentence]) -> list[str]:
    counts = Counter(key for sentence in sentences for key, _, _ in sentence if key.isascii())
    words = [key for key, _ in counts.most_common() if key.replace("'", "").isalpha()]
    words = sorted(words, key=lambda key: not senses(key))[:WORDS]
    endings = Counter(f"-{key[-2:]}" for key in counts.keys() - set(words) if key[-2:].isalpha())
    common = sorted(endings, key=lambda ending: (-endings[ending], ending))[:ENDINGS]
    return [EDGE, HIDDEN, UNKNOWN, "-0", *"?!.;:,", *common, *words]


def batches(sentences: list[Sentence], rows: dict[str, int], chance: random.Random) -> list:
    """Of equal length. Some lose their punctuation, and some verbs become "read"."""
    tensed = {bits(tag) for tag in ("VB", "VBP", "VBD", "VBN")}
    auxiliary = {"be", "been", "am", "are", "was", "were", "have", "had", "do", "did"}
    by_length: dict[int, list] = {}
    for sentence in chance.sample(sentences, len(sentences)):
        is_punctuated, line = chance.random() < 0.7, [(rows[EDGE], ANY_TAG)]
        for key, pause, tags in sentence:
            is_main_verb = tags in tensed and key not in auxiliary and "'" not in key
            if is_main_verb and chance.random() < 0.02:
                key = "read"
            line.append((rows[symbol_for(key, rows)], tags))
            line += [(rows[pause], ANY_TAG)] if pause and is_punctuated else []
        by_length.setdefault(len(line), []).append([*line, line[0]])
    found = [
        torch.from_numpy(np.array(lines[at : at + BATCH]))
        for lines in by_length.values()
        for at in range(0, len(lines), BATCH)
    ]
    return chance.sample(found, len(found))


def train(tagger: Tagger, sentences: list[Sentence], rows: dict[str, int]) -> None:
    chance = random.Random(0)
    optimiser = torch.optim.AdamW(tagger.parameters(), weight_decay=0.02, fused=True)
    for epoch in range(EPOCHS):
        losses, epochs_batches = [], batches(sentences, rows, chance)
        for step, batch in enumerate(epochs_batches):
            done = (epoch + step / len(epochs_batches)) / EPOCHS
            optimiser.param_groups[0]["lr"] = 8e-3 * (1 - done)
            allowed = batch[:, 1:-1, 1:] >> torch.arange(len(TAGS)) & 1
            chances = tagger(batch[..., 0], torch.tensor(rows[HIDDEN])).softmax(-1)
            loss = -((chances * allowed).sum(-1) + 1e-6).log().sum() / (20 * BATCH)
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(tagger.parameters(), 1.0)
            optimiser.step()
            losses.append(loss.item())
        print(f"epoch {epoch + 1}: loss {np.mean(losses):.3f}", flush=True)


@torch.no_grad()
def export(tagger: Tagger, vocabulary: list[str]) -> None:
    embeddings = tagger.embed(torch.arange(len(vocabulary)))
    scale = embeddings.abs().amax(0) / 127
    weights = {"scale": scale, "context": tagger.context.weight, "word": tagger.word.weight}
    weights |= {"inner_bias": tagger.context.bias, "tags": tagger.tags.weight}
    weights |= {"tags_bias": tagger.tags.bias}
    halved = torch.tensor([0.5, 0.5, 1, 0.5]).repeat_interleave(STATE)
    for side, lstm in (("left", tagger.left), ("right", tagger.right)):
        weights[f"{side}_input"] = lstm.weight_ih_l0 * halved[:, None]
        weights[f"{side}_recurrent"] = lstm.weight_hh_l0 * halved[:, None]
        weights[f"{side}_bias"] = (lstm.bias_ih_l0 + lstm.bias_hh_l0) * halved
    np.savez(
        WEIGHTS,
        vocabulary=np.frombuffer("\n".join(vocabulary).encode(), np.uint8),
        embeddings=(embeddings / scale).round().to(torch.int8).numpy(),
        **{name: weight.half().numpy() for name, weight in weights.items()},
    )


def main(labelled: str) -> None:
    torch.manual_seed(0)
    tagged, vectors = pickle.loads(Path(labelled).read_bytes())
    sentences = [[(key, pause, taught(key, tag)) for key, pause, tag in each] for each in tagged]
    sentences += examples() * EXAMPLE_REPEATS
    vocabulary = vocabulary_of(sentences)
    blank = np.zeros_like(vectors["the"])
    known = torch.from_numpy(np.stack([vectors.get(symbol, blank) for symbol in vocabulary]))
    tagger = Tagger(nn.functional.normalize(known) * 4)
    train(tagger, sentences, {symbol: row for row, symbol in enumerate(vocabulary)})
    export(tagger, vocabulary)


if __name__ == "__main__":
    main(*sys.argv[1:])
