"""Measure scorers against the experts' marks on a corpus."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import msgspec
import numpy as np
from msgspec.structs import replace

from pronounce.config import Config
from pronounce.errors import InputError, SetupError
from pronounce.evaluation.corpus import Utterance
from pronounce.evaluation.measures import MEASURES, Series, compare, is_number
from pronounce.evaluation.statistics import Figure
from pronounce.parallel import in_order
from pronounce.progress import Progress, quiet
from pronounce.scoring.coach import Coach
from pronounce.scoring.registry import Registry

ADULT_AGE = 18
GROUPS: dict[str, Callable[[Utterance], bool]] = {
    "all": lambda _: True,
    "children": lambda utterance: utterance.age is not None and utterance.age < ADULT_AGE,
    "adults": lambda utterance: utterance.age is not None and utterance.age >= ADULT_AGE,
    "female": lambda utterance: utterance.sex in ("f", "F", "female"),
    "male": lambda utterance: utterance.sex in ("m", "M", "male"),
}


@dataclass(frozen=True)
class Sweep:
    scorer: str
    setting: str
    values: Sequence[object]


class Report(msgspec.Struct):
    """One scorer, with one choice of settings."""

    scorer: str
    settings: dict[str, Any]
    models: str
    statuses: dict[str, int]
    groups: dict[str, dict[str, Figure]]
    """By group of speakers, then by measure."""
    details: dict[str, float]
    """The mean of each number among the scorer's details."""
    failures: list[str]
    """Where the scorer broke. Those recordings count as scoring 0."""


class Evaluation(msgspec.Struct):
    recordings: int
    speakers: int
    unreadable: list[str]
    """Recordings left out of every report, and why."""
    reports: list[Report]


@dataclass(frozen=True)
class _Observation:
    utterance: Utterance
    status: str
    series: Series
    details: dict[str, Any]
    failure: str | None


def sample(utterances: Sequence[Utterance], limit: int | None) -> list[Utterance]:
    """Evenly spaced through the speakers, since a corpus is often in order of speaker or age."""
    if limit is None or limit >= len(utterances):
        return list(utterances)
    by_speaker = sorted(utterances, key=lambda utterance: utterance.speaker)
    return [by_speaker[step * len(utterances) // limit] for step in range(limit)]


def evaluate(
    utterances: Sequence[Utterance],
    config: Config,
    sweep: Sweep | None = None,
    progress: Progress = quiet,
) -> Evaluation:
    """A report on each of the config's scorers alone, or on each value of the sweep."""
    for name in [sweep.scorer] if sweep else config.scorers:
        try:
            Registry().find(name)
        except SetupError as error:
            raise SetupError(f"scorer {name}: {error}") from error
    judges = _judges(config, sweep, progress)

    def observe(utterance: Utterance) -> list[_Observation] | str:
        try:
            # One attempt serves every judge, so each recording is encoded once.
            attempt = judges[0][0].attempt(utterance.audio, utterance.text, phones=utterance.phones)
        except InputError as error:
            message = str(error)
            return message if utterance.audio in message else f"{utterance.audio}: {message}"
        found = []
        for coach, name in judges:
            result = coach.judge(attempt, [name])
            details = result.scorers.get(name, {})
            series = compare(result, utterance, details)
            found.append(
                _Observation(utterance, result.status, series, details, result.failed.get(name))
            )
        return found

    observed, unreadable = [], []
    for done, outcome in enumerate(in_order(observe, utterances), 1):
        if isinstance(outcome, str):
            unreadable.append(outcome)
        else:
            observed.append(outcome)
        progress("Scoring", done, len(utterances))
    if not observed:
        raise InputError(f"no recording could be read: {unreadable[0]}")
    return Evaluation(
        len(observed),
        len({row[0].utterance.speaker for row in observed}),
        unreadable,
        [_report(*judge, [row[at] for row in observed]) for at, judge in enumerate(judges)],
    )


def _judges(config: Config, sweep: Sweep | None, progress: Progress) -> list[tuple[Coach, str]]:
    if sweep is None:
        coach = Coach(config=config, progress=progress)
        return [(coach, name) for name in coach.scorers]
    name, judges = sweep.scorer, []
    for value in sweep.values:
        own = config.settings.get(name, {}) | {sweep.setting: value}
        changed = replace(config, settings=config.settings | {name: own})
        judges.append((Coach([name], changed, progress), name))
    return judges


def _report(coach: Coach, name: str, observations: Sequence[_Observation]) -> Report:
    details = defaultdict(list)
    for observation in observations:
        for key, value in observation.details.items():
            if key != "score" and is_number(value):
                details[key].append(value)
    members = {
        group: [each for each in observations if belongs(each.utterance)]
        for group, belongs in GROUPS.items()
    }
    return Report(
        name,
        coach.config.settings.get(name, {}),
        coach.models,
        dict(Counter(observation.status for observation in observations)),
        {group: _figures(found) for group, found in members.items() if found},
        {key: round(fmean(values), 4) for key, values in details.items()},
        [f"{each.utterance.audio}: {each.failure}" for each in observations if each.failure],
    )


def _figures(observations: Sequence[_Observation]) -> dict[str, Figure]:
    figures = {}
    for name, measure in MEASURES.items():
        rows = defaultdict(list)
        for observation in observations:
            for row in observation.series.get(measure.series, ()):
                rows[observation.utterance.speaker].append(row)
        speakers = [np.array(own, np.float64) for own in rows.values()]
        if all(np.isnan(own[:, 0]).all() for own in speakers):
            continue  # The scorer does not give this part.
        # What it left unmeasured counts as 0 and unflagged: leaving it out would flatter it.
        if figure := measure.statistic([np.nan_to_num(own) for own in speakers]):
            figures[name] = figure
    return figures
