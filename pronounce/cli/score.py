"""`pronounce score`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from pronounce.cli.common import (
    DeviceOption,
    FreeOption,
    MinScoreOption,
    ScorerOption,
    SetOption,
    check_free,
    load_coach,
    load_settings,
    progress_bar,
)
from pronounce.cli.exits import ExitCode, code_for
from pronounce.cli.streams import reserved_stdout, say
from pronounce.errors import InputError, PronounceError


def score(
    audio: Annotated[str, typer.Argument(metavar="AUDIO", help="A recording, or - for stdin.")],
    text: Annotated[
        str | None, typer.Option("--text", metavar="TEXT", help="What the speaker was to say.")
    ] = None,
    reference: Annotated[
        str | None,
        typer.Option(metavar="AUDIO", help="A model recording to compare with, in any language."),
    ] = None,
    phones: Annotated[
        str | None,
        typer.Option(
            "--phones", metavar="PHONES", help='The text in ARPAbet, as in "W IY | K AO L".'
        ),
    ] = None,
    free: FreeOption = False,
    scorers: ScorerOption = None,
    overrides: SetOption = None,
    device: DeviceOption = None,
    min_score: MinScoreOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    textgrid: Annotated[
        Path | None, typer.Option(metavar="FILE.TextGrid", help="Also write a Praat TextGrid.")
    ] = None,
) -> None:
    """Score one recording."""
    from pronounce.audio.files import read_audio
    from pronounce.audio.samples import Samples
    from pronounce.batch.jsonlines import json_line
    from pronounce.scoring.result import Result
    from pronounce.text import read_script
    from pronounce.text.my_words import load_my_words
    from pronounce.textfile import piped_stdin

    def read(source: str) -> Samples:
        return read_audio(piped_stdin() if source == "-" else source)

    try:
        check_free(free, text=text, reference=reference, phones=phones)
        if textgrid:
            _check_textgrid(textgrid)
        if audio == reference == "-":
            raise InputError("only one of the two recordings can come from stdin")
        config = load_settings(scorers, overrides, device)
        # Reading comes first, so that bad input is refused before the models load.
        if text is not None:
            read_script(text, phones, load_my_words(config.my_words))
        samples, model = read(audio), None if reference is None else read(reference)
        with reserved_stdout(), progress_bar() as progress:
            coach = load_coach(config, progress)
            if free:
                result = coach.score_free(samples)
            else:
                result = coach.score(samples, text, phones=phones, reference=model)
    except PronounceError as error:
        if as_json:
            failure = Result(
                audio=audio, text=text, reference=reference, status="error", error=str(error)
            )
            sys.stdout.write(json_line(failure))
        raise

    result.audio, result.reference = audio, reference
    if as_json:
        sys.stdout.write(json_line(result))
    else:
        from pronounce.cli.report import print_report

        print_report(result)
    if textgrid:
        from pronounce.batch.textgrid import write_textgrid

        write_textgrid(result, textgrid)
    for name, problem in result.failed.items():
        say(f"the {name} scorer failed: {problem}")
    code = code_for(result, min_score)
    if code == ExitCode.BELOW_MIN_SCORE:
        say(f"did not reach --min-score {min_score:g}")
    raise typer.Exit(code)


def _check_textgrid(path: Path) -> None:
    from pronounce.batch.outputs import check_place, check_replaceable, check_suffix
    from pronounce.batch.textgrid import is_textgrid

    check_suffix("--textgrid", path, ".TextGrid")
    check_place(path)
    check_replaceable(path, "TextGrid", is_textgrid)
