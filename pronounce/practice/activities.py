"""What a learner can set going. The Tutor runs one at a time."""

from __future__ import annotations

from asyncio import to_thread
from pathlib import Path

from pronounce.errors import InputError
from pronounce.history.rescoring import rescore
from pronounce.practice.controls import Controls
from pronounce.practice.session import Exercise
from pronounce.practice.take import Take
from pronounce.practice.tutor import Activity, Tutor
from pronounce.scoring.done import is_done

SLOW = 0.6
ROOM_SECONDS = 0.3
"""For the model's voice to die away, in the room and in wireless speakers, before recording."""
READING_SECONDS = 2.5
HANDS_FREE_TRIES = 3
DEMO_TAKES = 4


async def arrive(tutor: Tutor, exercise: Exercise, controls: Controls) -> None:
    await _read(tutor, exercise)
    await tutor.check_devices()
    await hear_model(tutor, exercise, controls)


async def hear_model(tutor: Tutor, exercise: Exercise, controls: Controls) -> None:
    studio = await tutor.studio()
    await _read(tutor, exercise)
    samples = await to_thread(studio.model_audio, exercise.sentence)
    tutor.prepare(exercise)
    await to_thread(studio.play, [samples], controls, tutor.config.speed)


async def hear_yourself(tutor: Tutor, exercise: Exercise, controls: Controls) -> None:
    if exercise.take is None:
        raise InputError("Record a take first.")
    studio = await tutor.studio()
    await to_thread(studio.play, [exercise.take.recording.speech()], controls)


def hear_word(speed: float) -> Activity:
    """The model's word, then the learner's."""

    async def activity(tutor: Tutor, exercise: Exercise, controls: Controls) -> None:
        studio = await tutor.studio()
        recordings = [await to_thread(studio.model, exercise.sentence)]
        recordings += [exercise.take.recording] if exercise.take else []
        clips = [clip for one in recordings if (clip := one.word(exercise.word)) is not None]
        if not clips:
            raise InputError("That word could not be found in the model's recording.")
        await to_thread(studio.play, clips, controls, speed)

    return activity


def hear_files(paths: list[Path]) -> Activity:
    async def activity(tutor: Tutor, exercise: Exercise, controls: Controls) -> None:
        if not paths:
            raise InputError("The audio of those takes was not kept.")
        studio = await tutor.studio()
        await to_thread(studio.play_files, paths, controls)

    return activity


async def record(tutor: Tutor, exercise: Exercise, controls: Controls) -> None:
    await _take(tutor, exercise, controls)


async def shadow(tutor: Tutor, exercise: Exercise, controls: Controls) -> None:
    await _take(tutor, exercise, controls, shadowing=True)


async def hands_free(tutor: Tutor, exercise: Exercise, controls: Controls) -> None:
    """Listen and repeat through the deck, until the learner says nothing."""
    tries = 0
    while not controls.stopped.is_set():
        await hear_model(tutor, exercise, controls)
        await _pause(controls, ROOM_SECONDS)
        take = await _take(tutor, exercise, controls)
        if take is None or take.result.status == "no_speech":
            return
        tries += 1
        await _pause(controls, READING_SECONDS)
        if not controls.stopped.is_set() and (is_done(take.result) or tries == HANDS_FREE_TRIES):
            tutor.session.step(0 if tutor.session.drill else 1)
            exercise, tries = tutor.session.exercise, 0


async def demonstrate(tutor: Tutor, exercise: Exercise, controls: Controls) -> None:
    await hear_model(tutor, exercise, controls)
    for _ in range(DEMO_TAKES):
        await _take(tutor, exercise, controls)
        await _pause(controls, READING_SECONDS)


RECORDING = (record, shadow, hands_free, demonstrate)


async def swap_scorer(tutor: Tutor, exercise: Exercise, controls: Controls) -> None:
    """Judge the take on the screen again, with the next scorer in the lead."""
    take = exercise.take
    if take is None or take.result.status != "ok":
        raise InputError("Record a take first.")
    studio = await tutor.studio()
    leaders = await to_thread(studio.leaders)
    current = leaders.index(exercise.second_opinion[0]) if exercise.second_opinion else 0
    leader = leaders[(current + 1) % len(leaders)]
    if leader == leaders[0]:
        exercise.show(take)
    else:
        exercise.show(take, (leader, await to_thread(studio.rejudge, take, leader)))


def drill_sounds(phones: list[str]) -> Activity:
    async def activity(tutor: Tutor, exercise: Exercise, controls: Controls) -> None:
        from pronounce.practice.weak_sounds import weak_sounds_deck

        deck = await to_thread(weak_sounds_deck, phones)
        if not controls.stopped.is_set():
            tutor.session.open(deck)
            await arrive(tutor, tutor.session.exercise, controls)

    return activity


async def rescore_history(tutor: Tutor, exercise: Exercise, controls: Controls) -> None:
    total = await tutor.stale_takes()
    if not total or not tutor.keeper:
        raise InputError("No kept take was scored by other models.")
    history, studio = tutor.keeper.history, await tutor.studio()
    left = await to_thread(rescore, history, studio.coach, studio.progress, controls.stopped)
    if left:
        raise InputError(f"{len(left)} could not be rescored, such as {left[0]}")


async def try_microphone(tutor: Tutor, exercise: Exercise, controls: Controls) -> None:
    studio = await tutor.studio()
    heard = await to_thread(studio.sample_microphone, controls)
    await to_thread(studio.play, [heard], controls)


async def try_speakers(tutor: Tutor, exercise: Exercise, controls: Controls) -> None:
    studio = await tutor.studio()
    await to_thread(studio.chime, controls)


async def _read(tutor: Tutor, exercise: Exercise) -> None:
    if not exercise.expected:
        exercise.expected = await to_thread((await tutor.studio()).expected, exercise.sentence)
        tutor.changed()


async def _take(
    tutor: Tutor, exercise: Exercise, controls: Controls, *, shadowing: bool = False
) -> Take | None:
    studio = await tutor.studio()
    await _read(tutor, exercise)
    await tutor.check_devices()
    if tutor.no_microphone or controls.stopped.is_set():
        return None
    exercise.model = await to_thread(studio.model, exercise.sentence)
    if controls.stopped.is_set():
        return None
    take = await to_thread(
        studio.shadow if shadowing else studio.record, exercise.sentence, controls
    )
    if take:
        if tutor.keeper:  # first, so that feedback once seen is never lost
            await to_thread(tutor.keeper.keep, take, audio=tutor.config.save_audio)
        exercise.add(take)
        controls.phase = "idle"
        tutor.changed()
    return take


async def _pause(controls: Controls, seconds: float) -> None:
    controls.phase = "idle"
    await to_thread(controls.stopped.wait, seconds)
