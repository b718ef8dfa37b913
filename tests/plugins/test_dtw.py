import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pronounce import Coach, Config, InputError
from pronounce.acoustics.voices import Voice
from pronounce_dtw.sparse import compact
from pronounce_dtw.warp import warp
from speech import SENTENCE, say

CLASSES = 40
quick = settings(derandomize=True, deadline=None, max_examples=60)


def posteriorgram(seed, frames):
    return np.random.default_rng(seed).dirichlet(np.full(CLASSES, 0.05), frames).astype(np.float32)


def dense(sparse):
    rows = np.zeros((len(sparse.classes), CLASSES))
    np.add.at(rows, (np.arange(len(rows))[:, None], sparse.classes), sparse.unit_roots() ** 2)
    return rows


def plain_dtw(take, model, epsilon):
    coefficients = np.sqrt(take) @ np.sqrt(model).T
    costs = -np.log(np.where(coefficients > 0, coefficients, epsilon))
    totals = np.full((len(take) + 1, len(model) + 1), np.inf)
    totals[0, 0] = 0
    for (i, j), cost in np.ndenumerate(costs):
        totals[i + 1, j + 1] = cost + min(totals[i, j] + cost, totals[i, j + 1], totals[i + 1, j])
    return totals[-1, -1] / (len(take) + len(model))


lengths, seeds, kept = st.integers(1, 25), st.integers(0, 1000), st.integers(0, CLASSES + 5)


@quick
@given(seeds, lengths, lengths, kept, st.sampled_from([1e-2, 1e-4, 1e-8]))
def test_the_sparse_kernel_agrees_with_plain_dense_dtw(seed, n, m, keep, epsilon):
    take, model = (compact([posteriorgram(seed + i, k)], keep) for i, k in enumerate((n, m)))
    found = warp(take, model, epsilon)
    assert found.distance == pytest.approx(plain_dtw(dense(take), dense(model), epsilon), abs=1e-4)
    assert found.distance == pytest.approx(warp(model, take, epsilon).distance, abs=1e-4)
    assert len(found.costs) == n


@quick
@given(seeds, lengths, kept)
def test_compaction_keeps_the_likeliest_classes_and_renormalises(seed, frames, keep):
    whole = posteriorgram(seed, frames)
    likeliest = np.where(whole >= np.sort(whole)[:, -min(keep, CLASSES)][:, None], whole, 0)
    expected = likeliest / likeliest.sum(1, keepdims=True)
    assert np.allclose(dense(compact([whole[:3], whole[3:]], keep)), expected, atol=0.005)


@quick
@given(seeds, lengths, lengths)
def test_unrounded_and_with_every_class_it_is_the_papers_baseline(seed, n, m):
    take, model = posteriorgram(seed, n), posteriorgram(seed + 1, m)
    found = warp(*(compact([whole], 0, rounded=False) for whole in (take, model)), 1e-4)
    assert found.distance == pytest.approx(plain_dtw(take, model, 1e-4), abs=1e-4)


@quick
@given(seeds, lengths, lengths, st.integers(1, 6))
def test_a_band_always_leaves_a_path_and_never_a_cheaper_one(seed, n, m, band):
    take, model = (compact([posteriorgram(seed + i, k)], 10) for i, k in enumerate((n, m)))
    assert warp(take, model, 1e-4).distance - 1e-5 <= warp(take, model, 1e-4, band).distance < 10


def test_the_path_costs_most_where_the_take_differs():
    model = posteriorgram(0, 60)
    take = np.repeat(model, 2, 0)
    take[50:60] = posteriorgram(1, 10)
    costs = warp(compact([take], 10), compact([model], 10), 1e-4, band=8).costs
    assert costs[50:60].min() > 0.2 > np.delete(costs, slice(48, 62)).max()


def test_a_reference_recording_needs_no_text(coach):
    model, wrong = coach.speak(SENTENCE), say("The big sheet was slowly moving.")
    right, off = (coach.score(take, reference=model) for take in (say(SENTENCE), wrong))
    assert (right.scored_by, set(right.skipped), right.words) == ("dtw", {"rater", "ddsupport"}, [])
    assert right.score > off.score
    assert off.regions
    assert coach.score(model, reference=model).scorers["dtw"]["distance"] == 0


def test_a_new_sentence_is_scored_with_no_voice_saying_it(coach, monkeypatch):
    take = say(SENTENCE)
    monkeypatch.delattr(Voice, "say")
    right, wrong = (
        coach.judge(coach.attempt(take, text), ["dtw"])
        for text in (SENTENCE, SENTENCE.replace("ship", "sheet"))
    )
    assert right.score > wrong.score
    assert wrong.words[2].syllables[0].difference > 2 * right.words[2].syllables[0].difference


def test_a_silent_reference_is_named(coach):
    with pytest.raises(InputError, match="reference recording holds no speech"):
        coach.score(say(SENTENCE), reference=np.zeros(16000, np.float32))


def test_fewer_classes_store_fewer_bytes_and_are_not_mistaken_for_the_default(coach):
    sparing = Coach(["dtw"], Config(settings={"dtw": {"classes": 3, "epsilon": 0.01}}))
    few, usual = (c.score(say(SENTENCE), SENTENCE) for c in (sparing, coach))
    assert few.scorers["dtw"]["stored_bytes"] * 10 == usual.scorers["dtw"]["stored_bytes"]
    assert few.models != usual.models
