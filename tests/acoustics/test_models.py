"""Models are what they claim to be."""

import shutil

import huggingface_hub
import numpy as np
import pytest
from msgspec.structs import replace

from pronounce import Coach, Config, SetupError
from pronounce.acoustics import pretrained
from pronounce.acoustics.cache import Cache
from pronounce.acoustics.pretrained import VOICES, WHISPER, missing
from pronounce.acoustics.voices import Voice
from pronounce.config import MODEL_VOICES
from pronounce.progress import quiet
from pronounce.scoring.coach import SHIPPED_MODELS
from pronounce.text import read_script
from pronounce.text.voice_symbols import voice_symbols

FILES = VOICES[MODEL_VOICES[0]]
SMALL = FILES[1]


def copied(files, folder):
    for file in files:
        shutil.copy(file.fetch(Config(), quiet), folder)
    return Config(pretrained=str(folder))


def test_a_voice_says_the_same_every_time_and_loads_from_a_folder(tmp_path):
    config, symbols = copied(FILES, tmp_path), voice_symbols(read_script("Big fish."))
    one, other = (
        Voice(FILES, Cache(tmp_path / name), each, quiet).say(symbols)
        for name, each in (("one", config), ("other", Config()))
    )
    assert np.allclose(one, other, atol=1e-3)
    assert "model.safetensors" in missing(config)


def test_an_encoder_that_changes_after_it_was_checked_is_refused(tmp_path, coach):
    config = copied([WHISPER], tmp_path)
    assert Coach(config=config).models == coach.models
    with (tmp_path / WHISPER.name).open("r+b") as file:
        file.seek(-100_000, 2)
        file.write(bytes(100_000))
    with pytest.raises(SetupError, match=f"damaged or another version.*{WHISPER.revision}"):
        Coach(config=config)


def test_a_file_is_hashed_once(tmp_path, monkeypatch):
    config = copied([SMALL], tmp_path)
    file = SMALL.fetch(config, quiet)
    monkeypatch.delattr(pretrained.hashlib, "file_digest")
    assert SMALL.fetch(config, quiet) == file


@pytest.fixture
def empty_hub_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))


def test_a_damaged_download_is_fetched_again_with_progress(empty_hub_cache):
    shown = []
    file = SMALL.fetch(Config(), lambda *progress: shown.append(progress))
    assert SMALL.name in shown[-1][0]
    whole = file.read_bytes()
    file.write_bytes(whole.replace(b"22050", b"16000"))
    assert SMALL.fetch(Config(), quiet).read_bytes() == whole


def test_a_download_that_is_another_file_is_refused(empty_hub_cache):
    with pytest.raises(SetupError, match="arrived changed"):
        replace(SMALL, sha256="0" * 64).fetch(Config(), quiet)


def test_with_no_network_a_first_run_says_what_to_get(empty_hub_cache, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(SetupError, match=r"pretrained = .*whisper-base.*john-medium\.onnx\.json"):
        WHISPER.fetch(Config(), quiet)


def test_a_failed_download_names_its_real_cause(empty_hub_cache, monkeypatch):
    def refuse(*_, **__):
        raise OSError("check your connection") from ImportError("Using SOCKS proxy, but no socksio")

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", refuse)
    with pytest.raises(SetupError, match="Using SOCKS proxy"):
        SMALL.fetch(Config(), quiet)


def test_a_sound_file_that_fails_to_load_is_not_called_damaged_or_fetched_again(
    monkeypatch, tmp_path
):
    def refuse(*_, **__):
        raise RuntimeError("bad allocation")

    FILES[0].fetch(Config(), quiet)
    monkeypatch.setattr("onnxruntime.InferenceSession", refuse)
    monkeypatch.delattr(pretrained.Pretrained, "download")
    with pytest.raises(SetupError, match=r"cannot load .*onnx: bad allocation$"):
        Voice(FILES, Cache(tmp_path), Config(), quiet).load()


def test_heads_from_the_first_release_ask_for_training(tmp_path):
    (tmp_path / "posteriorgram.safetensors").touch()
    with pytest.raises(SetupError, match="run pronounce train again"):
        Coach(config=Config(models=str(tmp_path)))


@pytest.mark.parametrize(
    "settings",
    [
        {"dtw": {"classes": 30}},
        {"dtw": {"classes": "30", "epochs": 9}},
        {"rater": {"members": 2}, "ddsupport": {"epochs": 1}},
        {"posteriorgram": {"epochs": 9}},
    ],
)
def test_a_setting_that_moves_no_score_leaves_the_id_alone(coach, settings):
    assert Coach(config=Config(settings=settings)).models == coach.models


def test_the_id_follows_the_weights_and_the_scorers_in_use(coach, tmp_path):
    other = Config(settings={"dtw": {"classes": 10}})
    assert Coach(["rater"], other).models == coach.models != Coach(["dtw"], other).models
    config = Config(models=str(shutil.copytree(SHIPPED_MODELS, tmp_path / "heads")))
    assert Coach(["rater"], config).models == coach.models
    (tmp_path / "heads" / "dtw.json").write_text('{"distances": [1, 2], "flag_cost": 3}')
    assert Coach(["rater"], config).models != coach.models
