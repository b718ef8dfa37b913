"""What is said about a take as a whole. All of it is plain text, for the caller to escape."""

from collections.abc import Iterator

from pronounce.scoring.done import faults
from pronounce.scoring.result import Notice, Result, WordResult
from pronounce.wording.counts import counted, listed
from pronounce.wording.remarks import in_brief
from pronounce.wording.sounds import phone_and_stress, sound_name
from pronounce.wording.words import in_spoken_order, insertion_tip, word_tips

OVERFLOW = Notice(
    "overflow",
    "Part of the recording was lost because the computer was busy. "
    "Close other programs and try again.",
)
MOVEMENTS = {
    "closer": "Closer to the model.",
    "further": "Further from the model.",
    "same": "Same distance.",
}
_REFUSALS = {
    "error": "No scorer could judge this take.",
    "no_speech": "No speech was heard, so there is no score. Move closer to the microphone.",
    "off_script": "That did not sound like this sentence, so there is no score.",
}
_RECORDING_FAULTS = {"clipped": "too loud", "faint": "too quiet", "overflow": "broken"}


def verdict(result: Result) -> str:
    """One short line: Done, or the first reason why not."""
    if result.transcribed and result.status == "no_speech":
        return "No English words could be made out, so there is no score."
    if result.status != "ok":
        return _REFUSALS[result.status]
    if result.done:
        return "Done: no flags, and close."
    if result.notices:  # first, because a poor recording makes the flags doubtful too
        kinds = [_RECORDING_FAULTS.get(notice.kind, notice.kind) for notice in result.notices]
        return f"Not done: the recording is {listed(kinds)}."
    if count := faults(result):
        return f"{counted(count, 'word')} to work on."
    if any(insertion.kind == "word" for insertion in result.insertions):
        return "Not done: you added to the sentence."
    if count := sum(word.unsure for word in result.words):
        return f"Not done: {counted(count, 'word')} hard to make out."
    if remark := next((remark for remark in result.remarks if not remark.minor), None):
        return f"Not done: work on {in_brief(remark)}."
    if result.failed:
        return "Not done: a scorer failed."
    return "No flags, but not close yet."


def troubles(result: Result) -> Iterator[str]:
    """What went wrong that is not the speaker's fault."""
    yield from (notice.message for notice in result.notices)
    yield from (f"The {name} scorer failed: {why}" for name, why in result.failed.items())


def focus_tip(result: Result) -> str | None:
    """What to work on when nothing is flagged."""
    if result.status != "ok" or faults(result) or not result.focus:
        return None
    from pronounce.wording.tips import how_to_say

    names = [sound_name(sound) for sound in result.focus]
    how = how_to_say(*phone_and_stress(result.focus[0]))
    return f"Next, work on {listed(names)}. For {names[0]}: {how[0].lower()}{how[1:]}"


def advice(result: Result) -> Iterator[str]:
    """Every tip in the order of the sentence, for a page that shows them all at once."""
    if result.status != "ok":
        return
    for part in in_spoken_order(result.words, result.insertions):
        if not isinstance(part, WordResult):
            yield insertion_tip(part, result.words)
        elif part.status != "omitted":
            yield from (f"{part.text}: {line}" for line in word_tips(part))
    if omitted := [word.text for word in result.words if word.status == "omitted"]:
        yield f"Not heard: {', '.join(omitted)}"
    yield from (remark.message for remark in result.remarks)
    if focus := focus_tip(result):
        yield focus


def differences(result: Result) -> Iterator[str]:
    """What stands in for advice when there is a model recording but no text."""
    for region in result.regions:
        yield f"{region.start:.2f} to {region.end:.2f} s differs ({region.difference:.2f})"
