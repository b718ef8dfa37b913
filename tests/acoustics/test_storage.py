"""The cache, the heads and the pretrained files."""

import os

import huggingface_hub
import numpy as np
import pytest
from torch import nn

from pronounce import Config, SetupError
from pronounce.acoustics.cache import Cache
from pronounce.acoustics.pretrained import Pretrained, missing, voice_files
from pronounce.acoustics.voices import Voice
from pronounce.acoustics.weights import load_head, save_head
from pronounce.config import MODEL_VOICES
from pronounce.progress import quiet
from pronounce.text import read_script
from pronounce.text.voice_symbols import voice_symbols


def filled(value):
    return lambda: {"values": np.full(1000, value, np.uint8)}


def test_the_cache_makes_each_thing_once(tmp_path):
    Cache(tmp_path).get("key", filled(1))
    assert Cache(tmp_path).get("key", filled(2))["values"][0] == 1
    assert Cache(tmp_path).get("other", filled(2))["values"][0] == 2


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:500], lambda b: b[:-1] + b"x"])
def test_a_damaged_cache_heals(tmp_path, damage):
    Cache(tmp_path).get("key", filled(1))
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert set(Cache(tmp_path).get("key", filled(2))["values"]) == {2}
    assert set(Cache(tmp_path).get("key", filled(3))["values"]) == {2}


def test_the_cache_is_bounded_and_keeps_the_newest(tmp_path):
    for key in range(6):
        Cache(tmp_path, max_bytes=3500).get(key, filled(key))
        for file in tmp_path.iterdir():
            os.utime(file, (0, file.stat().st_mtime - 10))
    assert len(list(tmp_path.iterdir())) == 3
    assert Cache(tmp_path).get(5, filled(9))["values"][0] == 5


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path):
    (tmp_path / "file").touch()
    assert Cache(tmp_path / "file" / "cache").get("key", filled(1))["values"][0] == 1


@pytest.mark.parametrize("stored", [{"in_features": 3, "out_features": 2}, {"width": 2}])
def test_a_head_of_another_shape_asks_for_training(tmp_path, stored):
    save_head(tmp_path / "head", nn.Linear(2, 2), **stored)
    with pytest.raises(SetupError, match="another release: run pronounce train"):
        load_head(tmp_path / "head", nn.Linear)


def test_a_voice_says_the_same_every_time_and_loads_from_a_folder(tmp_path, coach):
    text = "Big fish."
    expected = coach.speak(text)
    for file in voice_files(MODEL_VOICES[0]):
        (tmp_path / file.name).write_bytes(file.on_disk(Config()).read_bytes())
    config = Config(pretrained=str(tmp_path))
    voice = Voice(MODEL_VOICES[0], Cache(tmp_path / "cache"), config, quiet)
    assert np.allclose(voice.say(voice_symbols(read_script(text))), expected, atol=1e-3)
    assert "model.safetensors" in missing(config)


@pytest.fixture
def empty_hub_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))


def test_a_damaged_download_is_fetched_again_with_progress(empty_hub_cache):
    _, file = voice_files(MODEL_VOICES[0])
    shown = []

    def read(path):
        return path.read_text(encoding="utf-8").index("phoneme_id_map")

    place = file.load(read, Config(), lambda *progress: shown.append(progress))
    assert file.name in shown[-1][0]
    file.on_disk(Config()).write_text("{")
    assert file.load(read, Config(), quiet) == place


def test_with_no_network_a_first_run_says_what_to_get(empty_hub_cache, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(SetupError, match=r"pretrained = .*whisper-base.*john-medium\.onnx\.json"):
        Pretrained("openai/whisper-base", "model.safetensors").load(str, Config(), quiet)
