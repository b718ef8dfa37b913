"""The faults that users of other scorers report, and the ways that people really read."""

import numpy as np
import pytest

from pronounce.audio.samples import SAMPLE_RATE
from pronounce.config import MODEL_VOICES
from speech import SENTENCE, say

NOISE = np.random.default_rng(0).standard_normal(3 * SAMPLE_RATE).astype(np.float32)


def statuses(result):
    return {word.text: word.status for word in result.words if word.status != "ok"}


def phones(word):
    return [phone for syllable in word.syllables for phone in syllable.phones]


def silence(seconds):
    return np.zeros(round(seconds * SAMPLE_RATE), np.float32)


@pytest.fixture(scope="module")
def clean(coach):
    return coach.score(say(SENTENCE), SENTENCE)


def piece(clean, first, last):
    """Words of the learner's own reading, cut out."""
    start, end = clean.words[first].start, clean.words[last].end
    return say(SENTENCE)[round(start * SAMPLE_RATE) : round(end * SAMPLE_RATE)]


def test_good_speech_gets_no_flags(clean):
    assert (clean.status, statuses(clean), clean.regions, clean.notices) == ("ok", {}, [], [])
    assert clean.score > 85


@pytest.mark.parametrize("voice", MODEL_VOICES)
def test_the_model_voice_scores_as_a_native(coach, voice):
    text = "Dr. Smith read the record in 1999."
    result = coach.score(coach.speak(text, voice=voice), text)
    assert statuses(result) == {}
    assert result.score > 92
    assert result.scorers["ddsupport"]["native_probability"] > 0.5


@pytest.mark.parametrize("scorer", ["rater", "ddsupport", "dtw"])
def test_the_wrong_sentence_gets_no_score(coach, scorer):
    result = coach.judge(coach.attempt(say(SENTENCE), "Call your brother on Friday."), [scorer])
    assert (result.status, result.score, result.scorers) == ("off_script", None, {})
    assert len(result.words) == 5
    assert {phone.score for word in result.words for phone in phones(word)} == {None}


@pytest.mark.parametrize(
    "sound",
    [silence(2), silence(0.02), NOISE / 1000, NOISE / 10, np.sin(np.arange(48000) / 20) / 3],
    ids=["zeros", "20 ms", "room", "hiss", "hum"],
)
def test_no_speech_gets_no_score(coach, sound):
    result = coach.score(sound, SENTENCE)
    assert (result.status, result.score, len(result.words)) == ("no_speech", None, 6)


def test_unread_words_get_no_marks_and_lower_the_score(coach, clean):
    result = coach.score(say(SENTENCE), SENTENCE.replace(".", " toward Boston."))
    assert statuses(result) == {"toward": "omitted", "Boston": "omitted"}
    assert {(p.score, p.heard, p.start) for p in phones(result.words[-1])} == {(None, None, None)}
    assert result.score < clean.score - 20
    assert np.hypot(*result.point) > np.hypot(*clean.point)


def test_a_skipped_word_is_omitted(coach):
    result = coach.score(say(SENTENCE), SENTENCE.replace("big", "big yellow"))
    assert statuses(result) == {"yellow": "omitted"}


def test_change_does_not_pass_for_kick(coach):
    result = coach.score(say("They want to change the plan."), "They want to kick the plan.")
    assert statuses(result) == {"kick": "mispronounced"}
    assert result.words[3].score < 50


def test_a_dropped_plural_is_noticed(coach):
    result = coach.score(say("They want to change the plan."), "They want to change the plans.")
    assert statuses(result) == {"plans": "mispronounced"}
    assert phones(result.words[-1])[-1].dropped


def test_one_wrong_sound_does_not_drag_down_its_word(coach):
    word = coach.score(say(SENTENCE), SENTENCE.replace("moving", "proving")).words[-1]
    assert [syllable.flagged for syllable in word.syllables] == [True, False]
    assert min(phone.score for phone in word.syllables[1].phones) > 80


def test_the_sound_that_was_heard_is_named_with_a_tip(coach):
    result = coach.score(say(SENTENCE), SENTENCE.replace("ship", "sip"))
    assert statuses(result) == {"sip": "mispronounced"}
    (syllable,) = result.words[2].syllables
    assert [phone.heard for phone in syllable.phones] == ["SH", "IH", "P"]
    assert syllable.tip.startswith("s sounded like ʃ")
    assert syllable.phones[0].score < 50 < min(phone.score for phone in syllable.phones[1:])
    (region,) = result.regions
    assert syllable.start <= region.start < region.end <= syllable.end


def test_an_added_vowel_is_named(coach):
    text = "The desk stays shut."
    result = coach.score(say(text, "DH AH | D EH S K UW | S T EY Z | SH AH T"), text)
    assert result.words[1].status == "mispronounced"
    assert phones(result.words[1])[-1].added in ("UW", "UH", "AH")


@pytest.mark.parametrize("either", ["IY DH ER", "AY DH ER"])
@pytest.mark.parametrize("caught", ["K AA T", "K AO T"])
def test_valid_variants_are_not_punished(coach, either, caught):
    text = "Either man caught it."
    take = coach.speak(text, f"{either} | M AE N | {caught} | IH T")
    assert statuses(coach.score(take, text)) == {}


def test_the_stressed_syllable_is_heard(coach):
    text = "We left the computer."
    stress = coach.score(coach.speak(text), text).words[-1].stress
    assert (stress.expected, stress.heard) == (1, 1)


@pytest.mark.parametrize("slip", ["false start", "repeated word", "um", "long pause", "cough"])
def test_a_slip_in_the_reading_is_not_blamed_on_the_sounds(coach, clean, slip):
    between = {
        "false start": lambda: piece(clean, 0, 2),
        "repeated word": lambda: piece(clean, 2, 2),
        "um": lambda: say("Um."),
        "long pause": lambda: silence(3),
        "cough": lambda: NOISE[:4000] * np.logspace(-0.3, -2, 4000, dtype=np.float32),
    }[slip]()
    gap = silence(0.25)
    take = np.concatenate([gap, piece(clean, 0, 2), gap, between, gap, piece(clean, 3, 5), gap])
    result = coach.score(take, SENTENCE)
    assert (result.status, statuses(result)) == ("ok", {})
    assert result.words[3].start > (len(piece(clean, 0, 2)) + len(between)) / SAMPLE_RATE


def test_stopping_halfway_omits_the_rest(coach, clean):
    result = coach.score(np.pad(piece(clean, 0, 2), 4000), SENTENCE)
    assert statuses(result) == dict.fromkeys(["was", "slowly", "moving"], "omitted")
    assert result.score < 50


def test_a_long_recording_is_scored_to_its_end(coach):
    repeats = 18
    take = np.tile(np.concatenate([say(SENTENCE), silence(0.3)]), repeats)
    text = " ".join([SENTENCE] * (repeats - 1) + [SENTENCE.replace("ship", "sip")])
    result = coach.judge(coach.attempt(take, text), ["rater", "ddsupport"])
    assert result.words[-1].end > 32
    assert (result.words[-4].text, result.words[-4].status) == ("sip", "mispronounced")
    assert all(word.score is not None for word in result.words)
    assert sum(word.status != "ok" for word in result.words) <= 3  # of 108


@pytest.mark.parametrize(
    ("kind", "spoil"),
    [
        ("clipped", lambda take: (take * 5).clip(-1, 1)),
        ("faint", lambda take: take / 200),
        ("noisy", lambda take: take + np.resize(NOISE, len(take)) * take.std() / 3),
    ],
)
def test_a_bad_recording_is_named_and_not_blamed_on_the_speaker(coach, clean, kind, spoil):
    result = coach.score(spoil(say(SENTENCE)), SENTENCE)
    assert [notice.kind for notice in result.notices] == [kind]
    assert statuses(result) == {}
    assert result.score > clean.score - 10


def test_times_are_those_of_the_file_as_given(coach, clean):
    late = coach.score(np.concatenate([silence(2), say(SENTENCE)]), SENTENCE)
    assert late.words[2].start == pytest.approx(clean.words[2].start + 2, abs=0.05)
