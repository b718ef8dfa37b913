"""`pronounce import`, from a video to a deck that can be practised."""

import errno
import os
import signal
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from commands import refusal, run
from episode import SENTENCES, episode, subtitles, write_video
from pronounce import InputError, SetupError
from pronounce.audio.files import read_audio, write_audio
from pronounce.audio.samples import SAMPLE_RATE
from pronounce.importing import Cancelled, import_media, soundtrack
from pronounce.importing.passages import TRANSCRIBED_SECONDS
from pronounce.practice.decks import decks_folder, load_deck

OTHERS = (
    "Nobody came to fix the window.",
    "Please call your mother today.",
    "How much does that jacket cost?",
    "They sold their old blue car.",
)


@pytest.fixture
def video(tmp_path):
    subtitles().save(tmp_path / "show.srt")
    return write_video(tmp_path / "show.mp4", episode()[0])


@pytest.fixture(autouse=True)
def loaded_once(coach, monkeypatch):
    monkeypatch.setattr("pronounce.cli.import_.load_coach", lambda *_: coach)


def texts(name):
    return tuple(sentence.text for sentence in load_deck(name).sentences)


def left_behind():
    return sorted(path.name for path in decks_folder().glob("*"))


@pytest.mark.parametrize("late", [-0.9, 1.5])
def test_each_clip_is_cut_at_its_speech_whatever_the_subtitles_times(video, coach, late):
    subtitles(late=late).save(video.with_suffix(".srt"))
    ran = run("import", video)
    assert (ran.code, ran.out.splitlines()[0]) == (0, "Made the deck show: 4 sentences.")
    assert texts("show") == SENTENCES
    for sentence, (start, end) in zip(load_deck("show").sentences, episode()[1], strict=True):
        assert 0 < len(read_audio(sentence.reference)) / SAMPLE_RATE - (end - start) < 0.55
        result = coach.score(sentence.reference, sentence.text)
        assert result.status == "ok"
        assert not result.insertions
        assert "omitted" not in [word.status for word in result.words]


@pytest.mark.parametrize(
    "wrong", [OTHERS[2], "We have rooms.", "We have three very big rooms upstairs."]
)
def test_a_line_that_was_not_said_so_is_left_out_and_counted(video, wrong):
    subtitles([*SENTENCES[:2], wrong, SENTENCES[3]]).save(video.with_suffix(".srt"))
    assert "3 sentences. Left out 1 " in run("import", video).out
    assert texts("show") == (*SENTENCES[:2], SENTENCES[3])


def test_subtitles_for_another_episode_are_refused(video, tmp_path):
    subtitles(OTHERS).save(other := tmp_path / "other.ass")
    assert "another episode" in refusal("import", video, "--subtitles", other)
    assert left_behind() == []


def test_bad_input_is_named_before_any_model_loads(video, tmp_path, monkeypatch):
    monkeypatch.setattr("pronounce.cli.import_.load_coach", None)
    (notes := tmp_path / "notes.srt").write_text("Buy milk.\n")
    assert "mute.mp4 has no sound" in refusal("import", write_video(tmp_path / "mute.mp4"))
    assert "notes.srt is not audio" in refusal("import", notes)
    assert "notes.srt is not subtitles" in refusal("import", video, "--subtitles", notes)
    assert "cannot read" in refusal("import", tmp_path / "gone.mp4")
    assert "download it first" in refusal("import", "https://example.invalid/show.mp4")
    assert "cannot be called" in refusal("import", video, "--name", "../show")
    assert "already a deck" in refusal("import", video, "--name", "Everyday")
    monkeypatch.setattr(soundtrack, "_MOST_SECONDS", 5)
    assert "over 3 hours" in refusal("import", video)
    assert left_behind() == []


def test_a_deck_is_never_overwritten_even_if_it_appears_meanwhile(video, coach):
    def rival():
        (decks_folder() / "show.txt").write_text("Mine.\n")
        return coach

    with pytest.raises(InputError, match="already a deck"):
        import_media(video, load_coach=rival)
    assert (left_behind(), texts("show")) == (["show.txt"], ("Mine.",))


def test_an_awkward_file_name_and_an_old_folder_of_clips_do_no_harm(tmp_path, coach):
    write_audio(media := tmp_path / "#1 | Q&A: [live].wav", episode()[0])
    subtitles().save(media.with_suffix(".srt"))
    (old := decks_folder() / "#1 Q&A [live]").mkdir(parents=True)
    (old / "0001.flac").write_text("kept")
    deck = import_media(media, load_coach=lambda: coach)
    assert (deck.name, texts(deck.name)) == (old.name, SENTENCES)
    assert all(len(read_audio(s.reference)) for s in load_deck(deck.name).sentences)
    assert (old / "0001.flac").read_text() == "kept"


def test_cancelling_leaves_nothing(video, coach):
    reached = []
    with pytest.raises(Cancelled):
        import_media(
            video,
            load_coach=lambda: coach,
            progress=lambda task, done, total: reached.append(done / (total or 1)),
            cancelled=lambda: max(reached) > 0.5,
        )
    assert left_behind() == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_nothing(video, monkeypatch, number, request):
    # A shell's background job starts with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, before))
    monkeypatch.setattr(
        "pronounce.importing.draft.Draft.publish", lambda *_: signal.raise_signal(number)
    )
    assert (run("import", video).code, left_behind()) == (130, [])


def test_a_full_disk_is_named_and_leaves_nothing(video, coach, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_text", full)
    with pytest.raises(SetupError, match=r"cannot write the deck.*No space left"):
        import_media(video, load_coach=lambda: coach)
    assert left_behind() == []


def test_an_hour_of_sound_is_never_held_at_once():
    track = soundtrack.Soundtrack(np.full(10 * SAMPLE_RATE, n, np.float32) for n in range(360))
    tracemalloc.start()
    stretches = [track.between(start, start + 10) for start in (5, 12, 3595, 4000)]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [sorted(set(s[::100])) for s in stretches] == [[0, 1], [1, 2], [359], []]
    assert peak < 10e6


def test_without_subtitles_it_transcribes_and_no_sentence_is_split_between_passages(tmp_path):
    sound, spans = episode()
    # The first passage ends in the middle of the second sentence.
    silence = np.zeros(round((TRANSCRIBED_SECONDS - np.mean(spans[1])) * SAMPLE_RATE), np.float32)
    write_audio(media := tmp_path / "show.flac", np.concatenate([silence, sound]))
    assert "some words may be misheard" in run("import", media).out
    assert texts("show") == SENTENCES


def test_noise_makes_no_deck(tmp_path):
    hiss = np.random.default_rng(0).normal(0, 0.1, 4 * SAMPLE_RATE).astype(np.float32)
    write_audio(media := tmp_path / "rain.wav", hiss)
    assert "no clear English speech" in refusal("import", media)
    assert left_behind() == []
