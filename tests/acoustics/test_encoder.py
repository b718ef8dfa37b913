import msgspec
import numpy as np
import pytest
import torch
import transformers

from pronounce import Coach, Config, SetupError
from pronounce.acoustics.encoder import FLOAT_GRAPH, INTEGER_GRAPH, SOURCE, Source
from pronounce.acoustics.loudness import trim
from pronounce.acoustics.network import Network
from pronounce.acoustics.pretrained import WHISPER
from pronounce.acoustics.spectrogram import power_spectra, speech_gain
from pronounce.acoustics.whisper import encoder_weights, in_integers, is_product
from pronounce.audio.samples import FRAME_SAMPLES, SAMPLE_RATE
from pronounce.progress import quiet
from pronounce.scoring.coach import SHIPPED_MODELS
from pronounce.training.networks.encoder import Encoder, mel_filters
from speech import SENTENCE, say

LAYERS = (2, 4, 6)


@pytest.fixture
def attempt(coach):
    return coach.attempt(say(SENTENCE), SENTENCE)


@pytest.fixture(scope="module")
def weights():
    return encoder_weights(WHISPER.fetch(Config(), quiet), max(LAYERS))


def spectra(samples):
    return power_spectra(samples * speech_gain(samples))


@torch.inference_mode()
def test_the_torch_encoder_is_whispers(attempt, weights):
    ours = Encoder(weights, LAYERS)
    heard = torch.from_numpy(spectra(np.resize(attempt.samples, 30 * SAMPLE_RATE)))
    whisper = transformers.WhisperModel.from_pretrained(
        WHISPER.repository, revision=WHISPER.revision
    ).encoder
    outputs = []
    for number in LAYERS:
        whisper.layers[number - 1].register_forward_hook(lambda *call: outputs.append(call[2]))
    whisper(ours.log_mel(heard)[None])
    theirs = [torch.layer_norm(output[0], output[0].shape[-1:]) for output in outputs]
    assert (ours(heard) - torch.cat(theirs, -1)).abs().mean() < 1e-4


@torch.inference_mode()
def test_the_graphs_that_ship_are_the_torch_encoder(attempt, weights):
    source = msgspec.json.decode((SHIPPED_MODELS / SOURCE).read_bytes(), type=Source)
    assert source == Source(WHISPER, LAYERS)
    heard = spectra(attempt.samples)
    original = Encoder(weights, LAYERS)(torch.from_numpy(heard)).numpy()
    (floats,) = Network(SHIPPED_MODELS / FLOAT_GRAPH, weights)(spectra=heard)
    assert np.abs(floats - original).mean() < 1e-4
    assert (attempt.features - original).std() < 0.12 * (original - original.mean(0)).std()
    assert (SHIPPED_MODELS / INTEGER_GRAPH).stat().st_size < 500_000


def test_no_processor_can_overflow_on_the_integer_weights(weights):
    """Without VNNI, pairs of byte products are added in 16 bits. With it, sums are exact."""
    matrices = [each for name, each in in_integers(weights).items() if is_product(name)]
    assert len(matrices) == 24
    assert 2 * 255 * max(int(np.abs(each).max()) for each in matrices) < 2**15


def test_a_gpu_that_is_not_there_is_named_with_what_to_install():
    with pytest.raises(SetupError, match=r"pip install .onnxruntime-gpu"):
        Coach(config=Config(device="cuda"))


def test_the_mel_filters_are_whispers():
    assert np.allclose(
        mel_filters(80), transformers.WhisperFeatureExtractor().mel_filters, atol=1e-7
    )


def test_gain_does_not_reach_the_encoder(attempt):
    assert np.allclose(spectra(attempt.samples), spectra(attempt.samples / 30), 1e-2, 1e-7)


def test_silence_at_the_ends_is_cut_alike_however_long_it_is():
    def padded(frames):
        return np.pad(say(SENTENCE), frames * FRAME_SAMPLES)

    (short, short_cut), (long, long_cut) = trim(padded(30)), trim(padded(130))
    assert np.array_equal(short, long)
    assert long_cut == short_cut + 100
    tight, tight_cut = trim(padded(0))
    assert (len(tight), tight_cut) == (len(short), short_cut - 30)
    assert np.allclose(tight, short, atol=1e-3)


def test_the_posteriorgram_has_thousands_of_states_that_sum_to_one(attempt):
    states = np.concatenate(list(attempt.posteriorgram.states()))
    assert states.shape[0] == attempt.frames
    assert states.shape[1] > 3000
    assert np.allclose(states.sum(1), 1, atol=1e-4)
    assert np.allclose(states[:, -1], attempt.posteriorgram.phones[:, -1], atol=1e-4)


def test_each_layer_gives_a_second_opinion_that_mostly_agrees(attempt):
    heard = attempt.posteriorgram
    assert len(heard.second_opinions) == len(attempt.acoustics.encoder.layers)
    for opinion in heard.second_opinions:
        assert 0.7 < np.mean(opinion.phones.argmax(1) == heard.phones.argmax(1)) < 1
