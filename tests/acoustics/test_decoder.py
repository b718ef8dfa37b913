from itertools import pairwise

import numpy as np
import pytest
import torch
import transformers

from pronounce import Config
from pronounce.acoustics import decoder as running
from pronounce.acoustics.encoder import Encoder
from pronounce.acoustics.pretrained import WHISPER
from pronounce.acoustics.transcriber import FULL_FRAMES, PADDING_FRAMES, windows
from pronounce.acoustics.whisper import BASE_LAYERS, decoder_weights, memory_weights
from pronounce.progress import quiet
from pronounce.scoring.coach import SHIPPED_MODELS
from pronounce.training.export import export_decoder
from pronounce.training.networks.decoder import Decoder, Memory
from speech import SENTENCE, say

WIDTH = 512


@pytest.fixture(scope="module")
def features():
    return Encoder(SHIPPED_MODELS, Config(), quiet).padded(say(SENTENCE), 450)[:, -WIDTH:]


@pytest.fixture(scope="module")
def whispers(features):
    """The tokens that transformers' Whisper writes, and its logits after each."""
    whisper = transformers.WhisperForConditionalGeneration.from_pretrained(
        WHISPER.repository, revision=WHISPER.revision
    )
    norm, tokens = whisper.model.encoder.layer_norm, [*running.PROMPT]
    with torch.inference_mode():
        speech = torch.from_numpy(features)[None] * norm.weight + norm.bias
        while tokens[-1] != running.END:
            heard = whisper(encoder_outputs=(speech,), decoder_input_ids=torch.tensor([tokens]))
            tokens.append(int(heard.logits[0, -1].argmax()))
    return tokens[:-1], heard.logits[0]


@torch.inference_mode()
def test_the_torch_decoder_is_whispers(features, whispers):
    file = WHISPER.fetch(Config(), quiet)
    weights = decoder_weights(file)
    positions, embeddings = weights.pop("positions"), weights["vocabulary.weight"].T
    decoder, memory = Decoder(weights), Memory(memory_weights(file))(torch.from_numpy(features))
    past = torch.zeros(0, BASE_LAYERS, 2 * WIDTH)
    for at, (token, theirs) in enumerate(zip(*whispers, strict=True)):
        ours, row = decoder(torch.tensor(embeddings[token] + positions[at])[None], past, *memory)
        past = torch.cat([past, row])
        assert (ours - theirs).abs().max() < 1e-2


@pytest.mark.parametrize("freshly_exported", [False, True])
def test_the_graphs_write_what_whisper_writes(features, whispers, tmp_path, freshly_exported):
    if freshly_exported:
        export_decoder(WHISPER.fetch(Config(), quiet), tmp_path)
    decoder = running.Decoder(tmp_path if freshly_exported else SHIPPED_MODELS, Config(), quiet)
    tokens, theirs = whispers
    ours = np.stack([*map(decoder.listening_to(features), tokens)])
    prompted = len(running.PROMPT) - 1
    assert (ours.argmax(1) == theirs.numpy().argmax(1))[prompted:].all()
    written = decoder(features, 30)
    assert ("".join(token.text for token in written.tokens).strip(), written.ended) == (
        SENTENCE,
        True,
    )
    assert not decoder(features, 3).ended


def test_long_speech_is_parted_in_its_pauses():
    spoken = np.arange(5000) % 330 > 25
    parts = [*windows(spoken)]
    assert (parts[0][0], parts[-1][1]) == (0, len(spoken))
    assert all(end == start and not spoken[end] for (_, end), (start, _) in pairwise(parts))
    assert max(end - start for start, end in parts) <= FULL_FRAMES - PADDING_FRAMES
