"""`pronounce evaluate`: how well scorers agree with the experts."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pronounce.cli.common import DeviceOption, ScorerOption, SetOption, load_settings, progress_bar
from pronounce.cli.streams import one_line, reserved_stdout
from pronounce.errors import InputError, SetupError

if TYPE_CHECKING:
    from pronounce.evaluation.evaluation import Evaluation, Report
    from pronounce.evaluation.statistics import Figure

MAX_SWEEP = 12


def evaluate(
    corpus: Annotated[
        Path,
        typer.Argument(help="A folder with utterances.jsonl, or speechocean762's test or train."),
    ],
    scorers: ScorerOption = None,
    overrides: SetOption = None,
    sweep: Annotated[
        str | None,
        typer.Option(
            metavar="SCORER.KEY=A,B",
            help="Compare values of one setting, as in dtw.classes=1,10,30.",
        ),
    ] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, help="Use this many recordings, spread over the speakers.")
    ] = None,
    device: DeviceOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not a table.")] = False,
) -> None:
    """Measure each scorer, on its own, against rated recordings."""
    import msgspec

    from pronounce.evaluation.corpus import read_corpus

    config = load_settings(scorers, overrides, device)
    swept = _parse_sweep(sweep, scorers) if sweep is not None else None
    utterances = read_corpus(corpus)

    from pronounce.evaluation import evaluation

    with reserved_stdout(), progress_bar() as progress:
        found = evaluation.evaluate(
            evaluation.sample(utterances, limit),
            config,
            evaluation.Sweep(*swept) if swept else None,
            progress,
        )
    if as_json:
        print(msgspec.json.encode(found).decode())
    else:
        print("\n".join(_tables(found, swept[1] if swept else None)))
    for report in found.reports:
        if report.failures:
            count, first = len(report.failures), report.failures[0]
            raise SetupError(f"scorer {report.scorer} failed on {count}, first on {first}")
    if found.unreadable:
        raise InputError(f"{len(found.unreadable)} left out, first {found.unreadable[0]}")


def _parse_sweep(sweep: str, scorers: Sequence[str] | None) -> tuple[str, str, list[object]]:
    target, _, listed = sweep.partition("=")
    name, _, key = target.strip().rpartition(".")
    texts = [text.strip() for text in listed.split(",")]
    if not (name and key and all(texts)):
        raise InputError(f"--sweep {sweep}: expected SCORER.KEY=A,B, as in dtw.classes=1,10,30")
    if len(texts) > MAX_SWEEP:
        raise InputError(f"--sweep takes up to {MAX_SWEEP} values")
    if set(scorers or ()) - {name}:
        raise InputError(f"--sweep measures {name} alone: leave out --scorer")
    # Each value is read just as --set would read it.
    configs = (load_settings(None, [f"{name}.{key}={text}"]) for text in texts)
    return name, key, [config.settings[name][key] for config in configs]


def _tables(found: "Evaluation", swept: str | None) -> Iterator[str]:
    yield f"{found.recordings} recordings by {found.speakers} speakers"
    if swept:
        yield from ("", f"{found.reports[0].scorer}: {_statuses(found.reports[0])}")
        yield from _aligned(list(_sweep_rows(found.reports, swept)))
        return
    for report in found.reports:
        yield from ("", f"{report.scorer}: {_statuses(report)}")
        yield from _aligned(list(_report_rows(report)))


def _statuses(report: "Report") -> str:
    return ", ".join(f"{count} {status}" for status, count in report.statuses.items())


def _report_rows(report: "Report") -> Iterator[list[str]]:
    (_, whole), *others = report.groups.items()
    yield ["measure", "all", "95% interval", "n", *(name for name, _ in others)]
    for measure, figure in whole.items():
        interval = ""
        if figure.low is not None and figure.high is not None:
            interval = f"{_number(figure.low)} to {_number(figure.high)}"
        by_group = (_value(figures.get(measure)) for _, figures in others)
        yield [measure, _value(figure), interval, str(figure.n), *by_group]
    for name, mean in report.details.items():
        yield [f"mean {one_line(name)}", _number(mean)]


def _sweep_rows(reports: Sequence["Report"], setting: str) -> Iterator[list[str]]:
    yield [setting, *(one_line(str(report.settings[setting])) for report in reports)]
    wholes = [report.groups["all"] for report in reports]
    for measure in dict.fromkeys(name for whole in wholes for name in whole):
        yield [measure, *(_value(whole.get(measure)) for whole in wholes)]
    for name in dict.fromkeys(name for report in reports for name in report.details):
        yield [f"mean {one_line(name)}", *(_number(report.details.get(name)) for report in reports)]


def _value(figure: "Figure | None") -> str:
    return _number(figure.value if figure else None)


def _number(value: float | None) -> str:
    if value is None:
        return "-"
    return f"{value:.{3 if abs(value) < 10 else 1 if abs(value) < 1000 else 0}f}"


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(len(row[at]) for row in rows if at < len(row)) for at in range(len(rows[0]))]
    for label, *cells in rows:
        padded = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=False))
        yield "  ".join([label.ljust(widths[0]), *padded]).rstrip()
