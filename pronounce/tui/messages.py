"""The lines of the practice screen: its heading, what is going on, and what to try next."""

from collections.abc import Iterator, Mapping

from textual.content import Content

from pronounce.practice import activities
from pronounce.practice.session import Exercise
from pronounce.practice.state import State
from pronounce.practice.take import SHADOWING_SCORER, gain, movement
from pronounce.scoring.done import faults
from pronounce.scoring.result import Result
from pronounce.tui.canvas import FLAG, GOOD, QUIET, WARNING, meter
from pronounce.tui.sentence import transcription
from pronounce.wording import takes
from pronounce.wording.counts import counted
from pronounce.wording.sounds import without_ipa
from pronounce.wording.words import insertion_tip, word_tips

MOST_WORDS_WITH_IPA = 12


def heading(state: State) -> Content:
    session = state.session
    parts = [session.deck.title, f"{session.position + 1}/{len(session.deck.sentences)}"]
    parts += ["one word"] * bool(session.drill) + ["demo"] * (state.saver is None)
    parts += ["hands-free"] * (state.activity is activities.hands_free)
    return Content.assemble(("pronounce", "bold"), prose(state, "".join(f" · {p}" for p in parts)))


def prose(state: State, text: str) -> str:
    return without_ipa(text) if state.config.ascii else text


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


def status(state: State, keys: Mapping[str, str]) -> Content:
    """One line: what is happening, or else how the last take went."""
    controls, exercise = state.controls, state.exercise
    if controls.phase == "recording":
        advice = "Speak along." if state.activity is activities.shadow else "Speak."
        return Content.assemble(
            ("● recording ", f"bold {FLAG}"),
            meter(controls.level),
            (f"  {advice} Then pause, or press {keys['record']}.", QUIET),
        )
    if state.loading:
        return loading(*state.loading)
    if controls.phase == "scoring":
        return Content.styled("Scoring…", QUIET)
    waiting = state.activity in (activities.record, activities.shadow)
    if controls.phase == "preparing" and (waiting or not exercise.model):
        return Content.styled("Getting ready…", QUIET)
    if exercise.result is None:
        if controls.phase == "playing" or state.no_microphone:
            return Content.styled("Listen…" * (controls.phase == "playing"), QUIET)
        who = "hear a take" if state.saver is None else "say it"
        return Content.styled(f"Press {keys['record']} to {who}.", QUIET)
    if exercise.result.status != "ok":
        return Content.styled(takes.verdict(exercise.result), WARNING)
    return _verdict(state, exercise.result, keys)


def loading(task: str, share: float | None) -> Content:
    return Content(f"{task}…" if share is None else f"{task}  {meter(share)} {share:.0%}")


def _verdict(state: State, result: Result, keys: Mapping[str, str]) -> Content:
    exercise = state.exercise
    parts: list[tuple[str, str]] = []
    hint = ""
    if exercise.second_opinion:
        parts.append((f"With {exercise.second_opinion[0]} in the lead:", "bold"))
    if exercise.take and exercise.take.lag is not None:
        score = result.scorers.get(SHADOWING_SCORER, {}).get("score")
        lag = f"{abs(exercise.take.lag):.1f} s {'behind' if exercise.take.lag >= 0 else 'ahead'}"
        parts.append((f"{lag}." if score is None else f"DTW {score:.0f}, {lag}.", "bold"))
    if exercise.previous and (moved := movement(exercise.previous, result)):
        parts.append((takes.MOVEMENTS[moved], ""))
    if result.done:
        onward = f"{keys['drill']} to return" if state.session.drill else f"{keys['next']} for next"
        parts.append((f"✓ {takes.verdict(result)}", f"bold {GOOD}"))
        hint = f"Press {onward}."
    else:
        parts.append((takes.verdict(result), ""))
        if faults(result) and not state.session.drill and not result.notices:
            hint = f"Press {keys['word']} to hear, {keys['drill']} to drill."
        elif result.remarks and not (faults(result) or result.notices or result.failed):
            hint = f"Press {keys['better']} to hear, {keys['intonation']} to see."
        elif not (faults(result) or result.notices or result.failed):
            hint = f"Compare {keys['model']} with {keys['you']}."
    if len(parts) < 3:  # or the line would run off a small screen
        parts.append((hint, QUIET))
    return Content(" ").join(Content.styled(*part) for part in parts)


def advice(state: State, keys: Mapping[str, str]) -> Iterator[Content]:
    exercise = state.exercise
    yield from feedback(state, exercise)
    if any(word.guessed for word in exercise.words):
        where = "" if exercise.words[exercise.word].guessed else "??? marks a guess: go to it. "
        yield Content.styled(f"{where}Press {keys['correct']} to correct it.", QUIET)


def feedback(state: State, exercise: Exercise) -> Iterator[Content]:
    """What went wrong around the take, then with the word under the cursor, then elsewhere."""
    result = exercise.result
    for trouble in (*troubles(state), *(takes.troubles(result) if result else ())):
        yield Content.styled(trouble, WARNING)
    if exercise.model and exercise.model.doubt:
        yield Content.styled(exercise.model.doubt, WARNING)
    if exercise.words:
        word = exercise.words[exercise.word]
        name = Content.assemble((word.text, "bold"), " ", transcription(word, state.config.ascii))
        tips = [Content.assemble(name, ": ", prose(state, tip)) for tip in word_tips(word)]
        yield from tips or [name] * (len(exercise.words) > MOST_WORDS_WITH_IPA)
    if result and result.status == "ok":
        yield from (Content.styled(one.message, QUIET * one.minor) for one in result.remarks)
        for insertion in sorted(result.insertions, key=lambda one: one.kind != "word"):
            style = "" if insertion.kind == "word" else QUIET
            yield Content.styled(insertion_tip(insertion, result.words), style)
        if focus := takes.focus_tip(result):
            yield Content(prose(state, focus))


def troubles(state: State) -> Iterator[str]:
    if state.no_microphone:
        yield f"{state.no_microphone} To look around without one, run: pronounce demo"
    # With no sound at all, the speakers fail for the reason just given.
    if state.problem and not (
        state.no_microphone and _same_cause(state.problem, state.no_microphone)
    ):
        yield state.problem
    for name in state.unplugged:
        yield f"{name} is unplugged, so the system's default is in use."
    if state.saver and state.saver.problem:
        waiting = counted(len(state.saver.unsaved), "take")
        yield f"{waiting} not saved yet; still trying. {state.saver.problem}"


def _same_cause(one: str, other: str) -> bool:
    return one.partition(". ")[2] == other.partition(". ")[2]
