"""What a learner can set going. The controller runs one at a time.

An activity is an async function of its `Steps`. It is cancelled when another takes its place, and
an error that it raises becomes a line on the screen.
"""

from pathlib import Path

from pronounce.deck import Sentence
from pronounce.errors import InputError
from pronounce.history.overview import stale_takes
from pronounce.history.rescoring import rescore
from pronounce.practice.steps import Activity, Steps

SLOW = 0.6
ROOM_SECONDS = 0.3
"""For the model's voice to die away, in the room and in wireless speakers, before recording."""
READING_SECONDS = 2.5
HANDS_FREE_TRIES = 3
DEMO_TAKES = 4


async def hear_model(do: Steps) -> None:
    await do.read()
    samples = await do.engine(lambda engine: engine.model_audio(do.exercise.sentence))
    do.prepare()
    await do.play([samples], do.state.config.speed)


async def hear_sentence(sentence: Sentence, do: Steps) -> None:
    """One that is not on the practice screen."""
    await do.play([await do.engine(lambda e: e.model_audio(sentence))], do.state.config.speed)
    if doubt := await do.engine(lambda engine: engine.doubt(sentence)):
        raise InputError(doubt)


async def hear_yourself(do: Steps) -> None:
    if do.exercise.take is None:
        raise InputError("Record a take first.")
    await do.play([do.exercise.take.recording.speech()])


async def hear_better(do: Steps) -> None:
    """The learner's own voice, with the model's melody and timing."""
    if (take := do.exercise.take) is None:
        raise InputError("Record a take first.")
    model = await do.model()
    if (better := await do.engine(lambda _: take.recording.said_like(model))) is None:
        raise InputError("No words were heard in that take. Record another.")
    await do.play([better])


def hear_word(speed: float) -> Activity:
    """The model's word, then the learner's."""

    async def activity(do: Steps) -> None:
        take, word = do.exercise.take, do.exercise.word
        recordings = [await do.model(), *([take.recording] if take else [])]
        clips = [clip for one in recordings if (clip := one.word(word)) is not None]
        if not clips:
            raise InputError("That word could not be found in the model's recording.")
        await do.play(clips, speed)

    return activity


def hear_files(paths: list[Path]) -> Activity:
    async def activity(do: Steps) -> None:
        if not paths:
            raise InputError("The audio of those takes was not kept.")
        await do.headset(lambda headset: headset.play_files(paths, do.controls))

    return activity


async def record(do: Steps) -> None:
    await do.take()


async def shadow(do: Steps) -> None:
    await do.take(shadowing=True)


async def hands_free(do: Steps) -> None:
    """Listen and repeat through the deck, until the learner says nothing."""
    session, tries = do.state.session, 0
    while True:
        await hear_model(do)
        await do.pause(ROOM_SECONDS)
        take = await do.take()
        if take is None or take.result.status == "no_speech" or do.controls.stopped.is_set():
            return
        tries += 1
        await do.pause(READING_SECONDS)
        if take.result.done or tries == HANDS_FREE_TRIES:
            session.step(0 if session.drill else 1)
            do.follow()
            tries = 0


async def demonstrate(do: Steps) -> None:
    await hear_model(do)
    for _ in range(DEMO_TAKES):
        if not await do.take():
            return
        await do.pause(READING_SECONDS)


RECORDING = (record, shadow, hands_free, demonstrate)


async def swap_scorer(do: Steps) -> None:
    """Judge the take on the screen again, with the next scorer in the lead."""
    exercise, take = do.exercise, do.exercise.take
    if take is None or take.result.status != "ok":
        raise InputError("Record a take first.")
    leaders = await do.engine(lambda engine: engine.leaders())
    current = leaders.index(exercise.second_opinion[0]) if exercise.second_opinion else 0
    leader = leaders[(current + 1) % len(leaders)]
    if leader == leaders[0]:
        exercise.show(take)
    else:
        exercise.show(take, (leader, await do.engine(lambda e: e.second_opinion(take, leader))))


def drill_sounds(phones: list[str]) -> Activity:
    async def activity(do: Steps) -> None:
        from pronounce.practice.weak_sounds import weak_sounds_deck

        do.state.session.open(await do.engine(lambda _: weak_sounds_deck(phones)))
        do.follow()
        await hear_model(do)

    return activity


async def count_stale_takes(do: Steps) -> int:
    """How many kept takes were scored by other weights than those in use."""
    if not (saver := do.state.saver):
        return 0
    return await do.engine(lambda engine: stale_takes(saver.history, engine.coach.models))


async def rescore_history(do: Steps) -> None:
    if not await count_stale_takes(do) or not (saver := do.state.saver):
        raise InputError("No kept take was scored by other models.")
    try:
        left = await do.engine(
            lambda e: rescore(saver.history, e.coach, e.progress, do.controls.stopped)
        )
    finally:
        do.state.loading = None
    if left:
        raise InputError(f"{len(left)} could not be rescored, such as {left[0]}")


async def try_microphone(do: Steps) -> None:
    await do.play([await do.headset(lambda headset: headset.sample_microphone(do.controls))])


async def try_speakers(do: Steps) -> None:
    await do.headset(lambda headset: headset.chime(do.controls))
