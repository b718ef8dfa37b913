import numpy as np
import pytest
import torch
import transformers

from pronounce.acoustics.loudness import trim
from pronounce.acoustics.pretrained import DEFAULT_ENCODER
from pronounce.acoustics.spectrogram import FILTERS, log_mel
from pronounce.audio.samples import FRAME_SAMPLES, SAMPLE_RATE
from speech import SENTENCE, say


@pytest.fixture
def attempt(coach):
    return coach.attempt(say(SENTENCE), SENTENCE)


def test_the_encoder_is_whispers(attempt):
    encoder = attempt.acoustics.encoder
    mel = log_mel(np.resize(attempt.samples, 30 * SAMPLE_RATE))
    whisper = transformers.WhisperModel.from_pretrained(DEFAULT_ENCODER).encoder
    outputs = []
    for number in encoder.layers:
        whisper.layers[number - 1].register_forward_hook(lambda *call: outputs.append(call[2]))
    with torch.inference_mode():
        whisper(mel[None])
        theirs = [torch.layer_norm(output[0], output[0].shape[-1:]) for output in outputs]
        assert (encoder.encode(mel) - torch.cat(theirs, -1)).abs().mean() < 1e-4


def test_the_mel_filters_are_whispers():
    theirs = transformers.WhisperFeatureExtractor().mel_filters.T
    assert np.allclose(FILTERS, theirs, atol=1e-7)


def test_gain_does_not_reach_the_encoder(attempt):
    assert torch.allclose(log_mel(attempt.samples), log_mel(attempt.samples / 30), atol=1e-3)


def test_silence_at_the_ends_is_cut_alike_however_long_it_is():
    def padded(frames):
        return np.pad(say(SENTENCE), frames * FRAME_SAMPLES)

    (short, short_cut), (long, long_cut) = trim(padded(30)), trim(padded(130))
    assert np.array_equal(short, long)
    assert long_cut == short_cut + 100


def test_the_posteriorgram_has_thousands_of_states_that_sum_to_its_phones(attempt):
    states = np.concatenate(list(attempt.posteriorgram.states()))
    assert states.shape[0] == attempt.frames
    assert states.shape[1] > 3000
    firsts = np.cumsum([0, *attempt.acoustics.head.states_per_phone[:-1]])
    assert np.allclose(np.add.reduceat(states, firsts, 1), attempt.posteriorgram.phones, atol=1e-4)


def test_each_layer_gives_a_second_opinion_that_mostly_agrees(attempt):
    heard = attempt.posteriorgram
    assert len(heard.second_opinions) == len(attempt.acoustics.encoder.layers)
    for opinion in heard.second_opinions:
        assert 0.7 < np.mean(opinion.phones.argmax(1) == heard.phones.argmax(1)) < 1
