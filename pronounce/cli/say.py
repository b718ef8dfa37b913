"""`pronounce say`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pronounce.cli import streams
from pronounce.cli.common import load_coach, load_settings, progress_bar
from pronounce.cli.exits import ExitCode
from pronounce.errors import InputError, SetupError

if TYPE_CHECKING:
    from pronounce.audio.samples import Samples

STDOUT = Path("-")
KINDS = ("wav", "flac", "mp3")
MP3_BIT_RATE = 64_000


def say(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="A word, or sentences in quotes.")],
    output: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Save it as .wav, .flac or .mp3 and play nothing; - for stdout."
        ),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    phones: Annotated[
        str | None,
        typer.Option("--phones", metavar="PHONES", help="How to say the text, as for score."),
    ] = None,
    voice: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keep to this model voice.")
    ] = None,
    speed: Annotated[
        float | None, typer.Option(metavar="0.5-1.5", help="Slower or faster than the model.")
    ] = None,
    strict: Annotated[
        bool,
        typer.Option("--strict", help="Exit with 1, and give no sound, if it fails its check."),
    ] = False,
) -> None:
    """Play or save the model's reading of a text."""
    from pronounce.audio.stretch import stretch
    from pronounce.practice.controls import Controls
    from pronounce.practice.headset import Headset
    from pronounce.text import read_script
    from pronounce.text.my_words import load_my_words
    from pronounce.wording.readings import doubt_about

    # Whatever can be refused is refused before the models load.
    if speed is not None and not 0.5 <= speed <= 1.5:
        raise InputError(f"--speed {speed:g}: expected 0.5 to 1.5")
    config = load_settings()
    read_script(text, phones, load_my_words(config.my_words))
    headset = Headset(config)
    if output:
        _check_output(output, force)
    else:
        try:
            headset.card.find("output", config.speakers)
        except SetupError as error:
            raise SetupError(f"{error} Or save the reading with --output FILE.") from error

    with streams.reserved_stdout(), progress_bar() as progress:
        coach = load_coach(config, progress)
        reading = coach.model_reading(text, phones, voice, keep_to_voice=voice is not None)
    if doubt := doubt_about(reading):
        streams.say(doubt)
        if strict:
            raise typer.Exit(ExitCode.BELOW_MIN_SCORE)
    if output:
        _check_output(output, force)  # again: a long text, or a download, takes minutes
        _save(stretch(reading.samples, speed or 1), output)
    else:
        headset.play([reading.samples], Controls(), speed or config.speed)


def _check_output(path: Path, force: bool) -> None:
    from pronounce.batch.outputs import check_place, has_content

    if path == STDOUT:
        if sys.stdout.isatty():
            raise InputError("--output - writes a WAV file: send it to a file or a program")
        return
    if _kind(path) not in KINDS:
        raise InputError(f"--output {path}: the name must end in .wav, .flac or .mp3")
    check_place(path)
    if has_content(path) and not force:
        raise InputError(f"{path} exists: add --force to replace it, or give a new name")


def _save(samples: "Samples", path: Path) -> None:
    import io

    from pronounce.audio.files import encode_audio
    from pronounce.files import write_whole

    # In memory first, since a header's length cannot be filled in on a pipe.
    content, kind = io.BytesIO(), "wav" if path == STDOUT else _kind(path)
    encode_audio(content, samples, kind, MP3_BIT_RATE if kind == "mp3" else 0)
    if path == STDOUT:
        sys.stdout.buffer.write(content.getvalue())
    elif path.exists() and not path.is_file():  # a named pipe, which must stay one
        path.write_bytes(content.getvalue())
    else:
        write_whole(path, content.getvalue())


def _kind(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")
