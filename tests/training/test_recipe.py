"""`pronounce train` from end to end, on a corpus of a few synthesised sentences."""

import json

import numpy as np
import pytest

from pronounce import Coach, Config
from pronounce.acoustics.cache import Cache
from pronounce.acoustics.encoder import Encoder
from pronounce.acoustics.speech import model_voices
from pronounce.audio.files import write_audio
from pronounce.audio.pitch import hertz
from pronounce.paths import cache_dir
from pronounce.progress import quiet
from pronounce.text import read_script
from pronounce.text.voice_symbols import voice_symbols
from pronounce.training import extra_speech, stress
from pronounce.training.augment import change_voice
from pronounce.training.mistakes import with_mistakes
from pronounce.training.recipe import train
from pronounce.training.sphinx import label
from rated import READINGS, TEXT, marks
from speech import SENTENCE, say

SMALL = {"members": 1, "epochs": 60}
SETTINGS = {
    "posteriorgram": {"epochs": 15, "learner_epochs": 8},
    "rater": SMALL,
    "ddsupport": SMALL,
    "dtw": {"epochs": 40},
}


def write_corpus(folder, rows):
    folder.mkdir()
    lines = []
    for number, (samples, row) in enumerate(rows):
        write_audio(folder / f"{number}.wav", np.pad(samples, 4000))
        lines.append(
            json.dumps(row | {"audio": f"{number}.wav", "speaker": f"{folder.name}{number}"})
        )
    (folder / "utterances.jsonl").write_text("\n".join(lines))


@pytest.fixture(scope="module")
def corpora(tmp_path_factory):
    root = tmp_path_factory.mktemp("corpora")
    voices = model_voices(Cache(cache_dir() / "references"), Config(), quiet).values()
    natives = [
        (voice.say(voice_symbols(read_script(text))), {"text": text, "native": True})
        for text in (TEXT, SENTENCE)
        for voice in voices
    ]
    write_corpus(root / "natives-train", natives * 5)
    learners = []
    for reading in READINGS:
        row = marks(reading) | {"text": TEXT}
        for word in row["words"]:
            word.update(phones=word["phones"].split(), phones_accuracy=word["phones-accuracy"])
        learners.append((say(TEXT, reading), row))
    write_corpus(root / "learners-train", learners)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(extra_speech, "STEPS", 100)
        patch.setattr(stress, "STEPS", 100)
        train(root, root / "heads", root / "work", config=Config(settings=SETTINGS))
    return root


def heads(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_the_trained_heads_load_and_have_learned_their_corpus(corpora, coach):
    trained = Coach(config=Config(models=str(corpora / "heads")))
    native, learner = (
        trained.score(corpora / f"{group}-train" / name, TEXT)
        for group, name in (("natives", "1.wav"), ("learners", "2.wav"))
    )
    assert trained.models != coach.models
    assert list(native.scorers) == ["rater", "ddsupport", "dtw"]
    assert native.score > 80 > learner.score


def test_a_second_run_resumes_and_the_seed_gives_the_same_weights(corpora, monkeypatch):
    monkeypatch.delattr(Encoder, "__call__")
    for finished in corpora.glob("work/*/rater-*/.finished"):
        finished.unlink()
    train(corpora, corpora / "again", corpora / "work", config=Config(settings=SETTINGS))
    assert heads(corpora / "again") == heads(corpora / "heads")


def test_the_published_ddsupport_trains_and_needs_no_text(corpora):
    settings = SETTINGS | {"ddsupport": {"members": 1, "epochs": 10, "published": True}}
    out = corpora / "published"
    train(corpora, out, corpora / "work", config=Config(settings=settings), only=["ddsupport"])
    result = Coach(["ddsupport"], Config(models=str(out))).score(
        say(SENTENCE), reference=say(SENTENCE)
    )
    assert result.scored_by == "ddsupport"


def test_a_name_outside_the_aligners_dictionary_is_labelled_too(tmp_path, coach):
    text = "We sailed to Zorbantia today."
    write_audio(tmp_path / "name.wav", np.pad(coach.speak(text), 4000))
    words = label(str(tmp_path / "name.wav"), text).words
    assert [word.text for word in words] == ["we", "sailed", "to", "zorbantia", "today"]
    assert words[3].phones[0] == "Z"


def test_a_changed_voice_keeps_its_pace(coach):
    speech = coach.speak(SENTENCE)
    child = change_voice(speech, pitch=1.25, pace=1)
    assert len(child) == pytest.approx(len(speech), abs=2)
    assert np.nanmedian(hertz(child)) / np.nanmedian(hertz(speech)) == pytest.approx(1.25, abs=0.06)


def test_a_simulated_mistake_is_never_an_accepted_pronunciation():
    script, chance = read_script("Either water was caught."), np.random.default_rng(0)
    said = {number: word.pronunciations[0] for number, word in enumerate(script.words)}
    changes = 0
    for _ in range(200):
        changed, wrong = with_mistakes(script, said, read_script(SENTENCE), chance)
        changes += len(wrong)
        for number, places in wrong.items():
            (phones,) = {way.phones for way in changed.words[number].pronunciations}
            assert phones not in [p.phones for p in script.words[number].pronunciations]
            assert max(places) < len(phones)
    assert changes > 150
