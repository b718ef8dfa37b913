"""Speech with no text: through the library, `score --free` and `batch --free`."""

import numpy as np
import pytest

from commands import refusal, run
from pronounce import Coach, Request
from pronounce.acoustics.transcriber import HeardWord
from pronounce.audio.files import write_audio
from pronounce.audio.samples import SAMPLE_RATE
from pronounce.scoring.transcript import without_inventions
from speech import SENTENCE, say

MUMBLED = "The big ship was slowly moving.", "_ | _ | _ | _ | F R UW1 G IY0 | _"


def noises():
    time = np.arange(3 * SAMPLE_RATE) / SAMPLE_RATE
    hiss = np.random.default_rng(0).normal(0, 0.1, len(time))
    tune = np.sin(2 * np.pi * time * 220 * 2 ** (time // 0.4 % 5 / 6)) * (time % 0.4 < 0.3)
    return {"silence": 0 * time, "knocks": hiss * np.exp(-30 * (time % 0.5)), "tune": tune / 3}


def test_clear_speech_is_written_down_and_scored_as_if_it_were_read(coach):
    free, read = coach.score_free(say(SENTENCE)), coach.score(say(SENTENCE), SENTENCE)
    assert (free.text, free.transcribed, read.transcribed) == (SENTENCE, True, False)
    assert free.words == read.words
    assert free.score == pytest.approx(read.score, abs=3)
    [asked] = coach.score_many([Request(say(SENTENCE), free=True)])
    assert asked == free


def test_a_word_that_is_no_word_is_unsure_and_costs_marks(coach):
    free = coach.score_free(say(*MUMBLED))
    assert free.words[4].unsure
    assert not any(word.unsure for word in free.words[:3])
    assert not free.done
    assert free.score < coach.score(say(*MUMBLED), free.text).score


def test_a_corrected_word_is_judged_as_the_word_that_was_meant(coach):
    result = coach.score_free(say(*MUMBLED), corrected=SENTENCE)
    assert (result.text, result.transcribed) == (SENTENCE, True)
    assert (result.words[4].status, result.words[4].unsure) == ("mispronounced", False)


@pytest.mark.parametrize("kind", noises())
def test_noise_never_becomes_text(coach, kind):
    result = coach.score_free(noises()[kind])
    assert (result.status, result.text, result.score, result.words) == ("no_speech", None, None, [])


def test_words_with_no_sound_under_them_are_dropped(coach):
    text = f"{SENTENCE} Thanks for watching."
    heard = [HeardWord(word, 1) for word in text.split()]
    assert without_inventions(heard, coach.attempt(say(SENTENCE), text)) == heard[:-3]


def test_speech_longer_than_whispers_window_loses_nothing(coach):
    pause = np.zeros(14 * SAMPLE_RATE, np.float32)
    parts = [say(SENTENCE), pause, say("We have three big rooms."), pause, say("This was easy.")]
    heard = coach.transcribe(np.concatenate(parts)).lower().replace(".", "")
    assert heard == "the big ship was slowly moving we have three big rooms this was easy"


def test_scoring_a_text_does_not_load_the_decoder(monkeypatch):
    monkeypatch.setattr("pronounce.acoustics.transcriber.Decoder", None)
    assert Coach().score(say(SENTENCE), SENTENCE).status == "ok"


def test_the_commands(coach, tmp_path, monkeypatch):
    for command in ("score", "batch"):
        monkeypatch.setattr(f"pronounce.cli.{command}.load_coach", lambda *_: coach)
    monkeypatch.chdir(tmp_path)
    write_audio(tmp_path / "take.wav", say(SENTENCE))
    write_audio(tmp_path / "tune.wav", noises()["tune"])
    assert f"Heard: {SENTENCE}" in run("score", "take.wav", "--free").out
    assert "not both" in refusal("score", "take.wav", "--free", "--text", "Hello")

    (tmp_path / "bare.csv").write_text("audio\ntake.wav\ntune.wav\n")
    assert "--free" in refusal("batch", "bare.csv")
    for source in ("bare.csv", "."):
        results = run("batch", source, "--free").results
        assert [(r["text"], r["transcribed"]) for r in results] == [(SENTENCE, True), (None, True)]

    (tmp_path / "mixed.csv").write_text("audio,text\ntake.wav,\ntake.wav,The big ship was slow\n")
    batch = ("batch", "mixed.csv", "-o", "out.jsonl", "--resume")
    assert run(*batch, "--free").code == 0
    written = (tmp_path / "out.jsonl").read_text()
    assert ['"transcribed":true' in line for line in written.splitlines()] == [True, False]
    assert run(*batch, "--free", "--report", "class.html").code == 0
    assert (tmp_path / "out.jsonl").read_text() == written
    assert (tmp_path / "class.html").read_text().count("data:audio") == 3
    assert "cannot resume" in refusal(*batch)
