"""From subtitle files to sentences. No model is loaded."""

import pytest

from episode import SENTENCES, episode, subtitles, write_video
from pronounce import InputError
from pronounce.importing.lines import Cue, is_english, lines_of
from pronounce.importing.subtitles import find_lines, read_cues
from pronounce.talks.splitting import MOST_WORDS

SPANISH = (
    "El barco grande se movía despacio.",
    "Esto fue fácil para nosotros.",
    "Tenemos tres habitaciones muy grandes.",
    "Creo que este es el camino correcto.",
)


def said(*texts):
    return [line.text for line in lines_of([Cue(n, n + 0.9, t) for n, t in enumerate(texts)])]


def found(media, given=None):
    return tuple(line.text for line in find_lines(media, given, lambda: None))


@pytest.mark.parametrize(
    ("cues", "sentences"),
    [
        (["I met Dr.", "Smith there. He\nwas late."], ["I met Dr. Smith there.", "He was late."]),
        (["- Ready\n- Not yet."], ["Ready", "Not yet."]),
        (["-Ready? -Not yet."], ["Ready?", "Not yet."]),
        (["[door\nslams]", "(sighs) Fine.", "*coughs*"], ["Fine."]),
        (["♪ La la la ♪", "# Sing along #", "Stop it."], ["Stop it."]),
        (["MAN 2: Wait", ">> MARY (whispers): Why?"], ["Wait", "Why?"]),
        (["Ann: Hi.", "Remember: be kind.", "Ann: Bye."], ["Hi.", "Remember: be kind.", "Bye."]),
        (["I wanted...", "...to tell you."], ["I wanted to tell you."]),
        (["Tom &amp; I<00:00:01.000><c> left</c> at 10:30."], ["Tom & I left at 10:30."]),
        (["A well-known man - my boss - came."], ["A well-known man - my boss - came."]),
    ],
)
def test_captions_become_whole_clean_sentences(cues, sentences):
    assert said(*cues) == sentences


def test_a_sentence_has_its_own_share_of_the_time():
    first, second = lines_of([Cue(10, 12, "We went home. It"), Cue(12, 14, "was late.")])
    assert (first.start, second.end) == (10, 14)
    assert 11 < first.end == second.start < 12


def test_scrolling_captions_are_read_once_and_parted():
    rows = [f"and then word{n} came to us" for n in range(12)]
    cues = [Cue(2 * n, 2 * n + 2, "\n".join(rows[max(n - 1, 0) : n + 1])) for n in range(len(rows))]
    lines = [line.text for line in lines_of(cues)]
    assert " ".join(lines) == " ".join(rows)
    assert max(len(line.split()) for line in lines) <= MOST_WORDS


@pytest.mark.parametrize("suffix", [".srt", ".vtt", ".ass"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_each_format_is_read_without_its_tags(tmp_path, suffix, encoding):
    path = tmp_path / f"show{suffix}"
    subtitles([rf"{{\i1}}{text}{{\i0}}" for text in SENTENCES]).save(path, encoding)
    assert found(tmp_path / "show.mp4", path) == SENTENCES


def test_the_notes_and_names_in_a_vtt_file_are_not_speech(tmp_path):
    path = tmp_path / "show.vtt"
    path.write_text(
        "WEBVTT\n\nintro\n00:01.000 --> 00:02.000 align:start\n<v Ann>Hello there.\n\n"
        "NOTE check this\n\nouter\n00:03.000 --> 00:04.000\nGood night.\n"
    )
    assert [cue.text for cue in read_cues(path)] == ["Hello there.", "Good night."]


@pytest.mark.parametrize("texts", [SPANISH, ["你好，世界。"], ["Это было легко для нас."]])
def test_other_languages_are_told_from_english(texts):
    assert not is_english([Cue(0, 1, text) for text in texts])


def test_the_english_file_beside_the_video_is_chosen(tmp_path):
    video = write_video(tmp_path / "show [1].mp4", episode()[0])
    subtitles(["Another episode."] * 4).save(tmp_path / "show [1] part 2.srt")
    assert found(video) == ()
    subtitles(SPANISH).save(tmp_path / "show [1].es.srt")
    with pytest.raises(InputError, match=r"es.srt is not in English"):
        found(video)
    subtitles().save(tmp_path / "show [1].en-US.vtt")
    assert found(video) == SENTENCES


def test_the_english_track_inside_the_video_is_chosen(tmp_path):
    english = subtitles(["Well, yes, I do.", *SENTENCES[1:]])
    video = write_video(tmp_path / "show.mkv", episode()[0], [subtitles(SPANISH), english])
    lines = find_lines(video, None, lambda: None)
    assert [line.text for line in lines] == [event.text for event in english]
    assert lines[1].start == pytest.approx(episode()[1][1][0], abs=0.1)
