"""Each exported network against its torch original, at other lengths than it was traced with."""

import numpy as np
import pytest
import torch

from pronounce.acoustics.posteriorgram import BLOCK_FRAMES, Listeners
from pronounce.plugin import SILENCE, Evidence, Network
from pronounce.training.export import export, export_posteriorgram
from pronounce.training.fitting import seeded
from pronounce.training.networks.posteriorgram import PosteriorgramHead
from pronounce.training.networks.readers import Sizes, as_inputs
from pronounce.training.networks.small import Weigher
from pronounce_ddsupport import network as ddsupport
from pronounce_dtw.network import ModelReader
from pronounce_rater import network as rater

SIZES = Sizes(120, 40, 64)


def normal(*shape):
    return np.random.default_rng(0).standard_normal(shape, np.float32)


def evidence(length):
    return as_inputs(Evidence(np.arange(length) % 39, *(normal(length, size) for size in SIZES)))


CASES = {
    "rater": (lambda: rater.Ensemble(rater.Rater(n, SIZES) for n in range(3)), evidence),
    "ddsupport": (
        lambda: ddsupport.Ensemble(ddsupport.Classifier(n, SIZES) for n in range(3)),
        evidence,
    ),
    "dtw": (lambda: ModelReader(200), lambda n: {"phones": torch.arange(3 * n).view(n, 3) % 2}),
    "weigher": (lambda: Weigher(30), lambda n: {"measures": torch.from_numpy(normal(n, 30))}),
}


@pytest.mark.parametrize("name", CASES)
def test_an_exported_network_gives_what_torch_gives(name, tmp_path):
    build, inputs = CASES[name]
    network = seeded(0, build).requires_grad_(False)
    export(network, tmp_path / "net.onnx", {"noted": 1}, **inputs(9))
    exported = Network(tmp_path / "net.onnx")
    assert exported.about == {"noted": 1}
    for length in (1, 4, 70):
        given = inputs(length)
        original = network(**given)
        outputs = exported(**{key: each.numpy() for key, each in given.items()})
        for ours, theirs in zip(
            outputs, original if name != "weigher" else [original], strict=True
        ):
            assert ours.shape == theirs.shape
            assert np.allclose(ours, theirs, rtol=1e-2, atol=2e-3)


def test_the_posteriorgram_in_blocks_is_torchs_in_one_piece(tmp_path):
    per_phone = [3] * SILENCE + [1]
    head = seeded(0, lambda: PosteriorgramHead(96, 3, per_phone)).requires_grad_(False)
    export_posteriorgram(head, tmp_path)
    features = normal(2 * BLOCK_FRAMES + 3, 96)
    heard = Listeners(tmp_path)(features)
    summary, stress, phones, *opinions = head(torch.from_numpy(features))
    assert np.allclose(heard.stress, stress, atol=2e-3)
    for ours, theirs in zip([heard, *heard.second_opinions], [phones, *opinions], strict=True):
        assert np.allclose(ours.phones, theirs, atol=1e-4)
    states = np.concatenate([*heard.states()])
    assert np.allclose(states, head.states(summary, phones), atol=1e-4)
    assert np.allclose(np.add.reduceat(states, np.arange(40) * 3, 1), heard.phones, atol=1e-5)
