"""Tag openly licensed English with spaCy, for tools/train_tagger.py to learn from.

    micromamba create -p TOOLS -c conda-forge spacy spacy-model-en_core_web_md nltk_data
    python tools/label_text.py TOOLS/nltk_data/corpora labelled.pickle

Without en_core_web_md installed, give its folder as a third argument.
"""

import pickle
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import spacy

from pronounce.errors import InputError
from pronounce.text.tokens import tokenize

NOVELS = ("austen-emma", "bryant", "burgess", "carroll", "chesterton", "edgeworth")
MOST_FROM_A_SOURCE = 24_000


def sentences_of(text: str) -> list[str]:
    return re.split(r"(?<!\bMr\.)(?<!\bMrs\.)(?<=[.?!])[\"']?\s+", " ".join(text.split()))


def sources(corpora: Path) -> Iterator[list[str]]:
    def read(pattern: str) -> str:
        return " ".join(path.read_text("latin-1") for path in sorted(corpora.glob(pattern)))

    examples = re.findall(r'; "([^"\n]+)"', read("wordnet/data.*"))
    yield examples[::2]
    yield examples[1::2]
    masc = re.sub(r"_\S+", "", read("masc_tagged/*/*.txt"))
    yield sentences_of(re.sub(r"\s+(?=n't|'[a-z]|[,.;:?!])", "", masc))
    yield sentences_of(" ".join(read(f"gutenberg/{name}*") for name in NOVELS))
    yield sentences_of(read("state_union/19[6-9]*") + read("state_union/2*"))
    yield sentences_of(read("europarl_raw/english/*"))[:8000]


def main(corpora: str, output: str, model: str = "en_core_web_md") -> None:
    teacher = spacy.load(model, enable=["tok2vec", "tagger"])
    texts = []
    for source in sources(Path(corpora)):
        fitting = sorted({text for text in source if 2 <= text.count(" ") < 32})
        texts += random.Random(0).sample(fitting, min(len(fitting), MOST_FROM_A_SOURCE))
    labelled = []
    for document in teacher.pipe(texts, batch_size=256):
        tag_at = {token.idx: token.tag_ for token in document}
        try:
            tokens = tokenize(document.text)
        except InputError:
            continue
        sentence, at, text = [], 0, document.text
        for token in tokens:
            at = max(text.find(token.text, at), at)
            sentence.append((token.key, token.pause, tag_at.get(at, "")))
            at += len(token.text)
        labelled.append(sentence)
    keys = {key for sentence in labelled for key, _, _ in sentence}
    vectors = {key: teacher.vocab.get_vector(key) for key in keys if teacher.vocab.has_vector(key)}
    Path(output).write_bytes(pickle.dumps((labelled, vectors)))
    print(f"{len(labelled):,} sentences, {sum(map(len, labelled)):,} words")


if __name__ == "__main__":
    main(*sys.argv[1:])
