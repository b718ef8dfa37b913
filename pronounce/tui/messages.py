"""The words of the practice screen: its heading, what is going on, and what to try next."""

from collections.abc import Iterator, Mapping

from textual.content import Content

from pronounce.practice import activities
from pronounce.practice.session import Exercise
from pronounce.practice.take import SHADOWING_SCORER, gain, movement
from pronounce.practice.tutor import Tutor
from pronounce.scoring.done import faults, is_done
from pronounce.scoring.result import Result, WordResult
from pronounce.tui.canvas import FLAG, GOOD, QUIET, WARNING, meter
from pronounce.tui.plain import without_ipa
from pronounce.tui.sentence import transcription

REFUSALS = {
    "error": "No scorer could judge this take.",
    "no_speech": "No speech was heard. Move closer to the microphone and try again.",
    "off_script": "That did not sound like this sentence, so it was not scored. Listen and retry.",
}
MOVEMENTS = {
    "closer": "Closer to the model.",
    "further": "Further from the model.",
    "same": "Same distance.",
}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def heading(tutor: Tutor) -> Content:
    session = tutor.session
    parts = [session.deck.title, f"{session.position + 1}/{len(session.deck.sentences)}"]
    parts += ["one word"] * bool(session.drill) + ["demo"] * (tutor.keeper is None)
    parts += ["hands-free"] * (tutor.activity is activities.hands_free)
    text = "".join(f" · {part}" for part in parts)
    return Content.assemble(
        ("pronounce", "bold"), without_ipa(text) if tutor.config.ascii else text
    )


def standing(exercise: Exercise) -> Content:
    """Which take is on the screen, its score, and how that changed."""
    result, number = exercise.result, exercise.number
    if result is None or number is None:
        return Content()
    of = f"/{len(exercise.takes)}" * (number < len(exercise.takes))
    change = gain(exercise.previous, result) if exercise.previous else None
    return Content.assemble(
        (f"take {number}{of}    ", QUIET),
        (f"{result.scored_by} " if exercise.second_opinion and result.scored_by else "", QUIET),
        ("no score" if result.score is None else f"{result.score:.0f}", "bold"),
        (f" ▲{change}", GOOD)
        if change and change > 0
        else (f" ▼{-change}" if change else "", FLAG),
    )


def status(tutor: Tutor, keys: Mapping[str, str]) -> Content:
    """One line: what is happening, or else how the last take went."""
    controls, exercise = tutor.controls, tutor.session.exercise
    if controls.phase == "recording":
        advice = "Speak along." if tutor.activity is activities.shadow else "Speak."
        return Content.assemble(
            ("● recording ", f"bold {FLAG}"),
            meter(controls.level),
            (f"  {advice} Then pause, or press {keys['record']}.", QUIET),
        )
    if tutor.loading:
        task, share = tutor.loading
        return Content(f"{task}…" if share is None else f"{task}  {meter(share)} {share:.0%}")
    if controls.phase == "scoring":
        return Content.styled("Scoring…", QUIET)
    waiting = tutor.activity in (activities.record, activities.shadow)
    if controls.phase == "preparing" and (waiting or not exercise.model):
        return Content.styled("Getting ready…", QUIET)
    if exercise.result is None:
        if controls.phase == "playing" or tutor.no_microphone:
            return Content.styled("Listen…" * (controls.phase == "playing"), QUIET)
        who = "hear a take" if tutor.keeper is None else "say it"
        return Content.styled(f"Press {keys['record']} to {who}.", QUIET)
    if exercise.result.status != "ok":
        return Content.styled(REFUSALS.get(exercise.result.status, ""), WARNING)
    return _verdict(tutor, exercise.result, keys)


def _verdict(tutor: Tutor, result: Result, keys: Mapping[str, str]) -> Content:
    exercise = tutor.session.exercise
    parts: list[tuple[str, str]] = []
    hint = ""
    if exercise.second_opinion:
        parts.append((f"With {exercise.second_opinion[0]} in the lead:", "bold"))
    if exercise.take and exercise.take.lag is not None:
        score = result.scorers.get(SHADOWING_SCORER, {}).get("score")
        lag = f"{abs(exercise.take.lag):.1f} s {'behind' if exercise.take.lag >= 0 else 'ahead'}"
        parts.append((f"{lag}." if score is None else f"DTW {score:.0f}, {lag}.", "bold"))
    if exercise.previous and (moved := movement(exercise.previous, result)):
        parts.append((MOVEMENTS[moved], ""))
    if is_done(result):
        onward = f"{keys['drill']} to return" if tutor.session.drill else f"{keys['next']} for next"
        parts.append(("✓ Done: no flags, and close.", f"bold {GOOD}"))
        hint = f"Press {onward}."
    elif count := faults(result):
        parts.append((f"{counted(count, 'word')} to work on.", ""))
        if not tutor.session.drill:
            hint = f"Press {keys['word']} to hear, {keys['drill']} to drill."
    elif not result.failed:
        parts.append(("No flags, but not close yet.", ""))
        hint = f"Compare {keys['model']} with {keys['you']}."
    if len(parts) < 3:  # or the line would run off a small screen
        parts.append((hint, QUIET))
    return Content(" ").join(Content.styled(*part) for part in parts)


def advice(tutor: Tutor) -> Iterator[Content]:
    """What went wrong around the take, then what to do about the word under the cursor."""
    exercise = tutor.session.exercise
    yield from (Content.styled(trouble, WARNING) for trouble in _troubles(tutor))
    if exercise.words:
        word = exercise.words[exercise.word]
        plain = tutor.config.ascii
        name = Content.assemble((word.text, "bold"), " ", transcription(word, plain))
        remarks = [without_ipa(tip) if plain else tip for tip in tips(word)]
        yield from (Content.assemble(name, ": ", remark) for remark in remarks)
        if not remarks and len(exercise.words) > 12:  # there may be no room for IPA above
            yield name


def tips(word: WordResult) -> Iterator[str]:
    if word.status == "omitted":
        yield "This word was not heard."
        return
    yield from dict.fromkeys(syllable.tip for syllable in word.syllables if syllable.tip)
    if word.stress and word.stress.heard != word.stress.expected:
        right, said = (word.syllables[i].text for i in (word.stress.expected, word.stress.heard))
        yield f'Stress "{right}", not "{said}".'


def _troubles(tutor: Tutor) -> Iterator[str]:
    if tutor.no_microphone:
        yield f"{tutor.no_microphone} To look around without one, run: pronounce demo"
    # With no sound at all, the speakers fail for the reason just given.
    if tutor.problem and not (
        tutor.no_microphone and _same_cause(tutor.problem, tutor.no_microphone)
    ):
        yield tutor.problem
    for name in tutor.unplugged:
        yield f"{name} is unplugged, so the system's default is in use."
    if tutor.keeper and tutor.keeper.problem:
        waiting = counted(len(tutor.keeper.unsaved), "take")
        yield f"{waiting} not saved yet; still trying. {tutor.keeper.problem}"
    if result := tutor.session.exercise.result:
        yield from (f"The {name} scorer failed: {why}" for name, why in result.failed.items())
        yield from (notice.message for notice in result.notices)


def _same_cause(one: str, other: str) -> bool:
    return one.partition(". ")[2] == other.partition(". ")[2]
