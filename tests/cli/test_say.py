import io
import subprocess

import numpy as np
import pytest

from commands import PRONOUNCE, refusal, run
from pronounce.audio.files import read_audio
from pronounce.config import MODEL_VOICES, update_config
from sitting import Room
from speech import mispronounce

TEXT = "The children are playing in the yard."


@pytest.fixture(autouse=True)
def room(monkeypatch, tmp_path):
    room = Room()
    monkeypatch.setattr("pronounce.practice.headset.SoundCard", lambda: room)
    monkeypatch.chdir(tmp_path)
    return room


def test_it_plays_the_models_reading_at_the_configured_speed(coach, room):
    update_config(speed=0.8)
    assert run("say", TEXT) == (0, "", "")
    assert [len(clip) for clip in room.played] == [round(len(coach.speak(TEXT)) / 0.8)]


@pytest.mark.parametrize("name", ["model.wav", "model.FLAC", "model.mp3"])
def test_a_saved_reading_is_done_and_nothing_is_played(coach, room, name):
    assert run("say", TEXT, "--output", name) == (0, "", "")
    assert coach.score(name, TEXT).done
    assert room.played == []


def test_it_obeys_phones_voice_and_speed(coach):
    options = ["--phones", "L AY1 V", "--voice", MODEL_VOICES[1], "--speed", 0.5]
    assert run("say", "live", *options, "--output", "live.wav").code == 0
    assert len(read_audio("live.wav")) == 2 * len(coach.speak("live", "L AY1 V", MODEL_VOICES[1]))


def test_a_dash_writes_a_whole_wav_to_a_pipe(coach):
    piped = subprocess.run([*PRONOUNCE, "say", TEXT, "--output", "-"], capture_output=True)
    assert (piped.returncode, piped.stderr) == (0, b"")
    assert np.array_equal(read_audio(io.BytesIO(piped.stdout)), coach.speak(TEXT))


def test_a_file_is_replaced_only_by_force(coach, tmp_path):
    take = tmp_path / "take.wav"
    take.write_bytes(b"my only take")
    assert "--force" in refusal("say", TEXT, "--output", take)
    assert take.read_bytes() == b"my only take"
    assert run("say", TEXT, "--output", take, "--force").code == 0
    assert np.array_equal(read_audio(take), coach.speak(TEXT))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([TEXT, "--output", "model.txt"], "must end in .wav, .flac or .mp3"),
        ([TEXT, "--output", "nowhere/model.wav"], "folder that exists"),
        ([TEXT, "--speed", "nan"], "0.5 to 1.5"),
        ([TEXT, "--voice", "Ann", "--output", "model.wav"], MODEL_VOICES[0]),
        (["...", "--output", "model.wav"], "word"),
    ],
)
def test_bad_input_is_refused_and_leaves_no_file(arguments, cause, tmp_path):
    assert cause in refusal("say", *arguments)
    assert not any(tmp_path.iterdir())


def test_without_speakers_it_points_to_output(room):
    room.plugged["output"] = []
    ran = run("say", TEXT)
    assert ran.code == 3
    assert "--output" in ran.err


def test_a_reading_that_fails_its_check_is_named_and_strict_withholds_it(
    room, monkeypatch, tmp_path
):
    mispronounce(monkeypatch, tmp_path, TEXT, TEXT.replace("yard", "park"))
    ran = run("say", TEXT)
    assert (ran.code, len(room.played)) == (0, 1)
    assert "may say “yard” wrongly" in ran.err
    assert run("say", TEXT, "--strict", "--output", "model.wav").code == 1
    assert not (tmp_path / "model.wav").exists()
