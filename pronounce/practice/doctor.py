"""Check the set-up, and say how to mend what is wrong with it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from pronounce.acoustics.pretrained import missing
from pronounce.config import Config, load_config
from pronounce.errors import InputError, PronounceError, SetupError
from pronounce.history import health
from pronounce.history.store import History
from pronounce.paths import config_file
from pronounce.practice.controls import Controls
from pronounce.practice.decks import Sentence, all_decks
from pronounce.practice.engine import Engine
from pronounce.practice.equipment import Equipment, real_equipment
from pronounce.practice.headset import Headset

LISTENING_SECONDS = 0.7
TRIAL = Sentence("This is a test.")


@dataclass(frozen=True)
class Finding:
    subject: str
    ok: bool
    detail: str


def examine(
    check_config: Callable[[Config], object], equip: Callable[[Config], Equipment] = real_equipment
) -> Iterator[Finding]:
    config = Config()

    def settings() -> str:
        nonlocal config
        config = load_config()
        check_config(config)
        return str(config_file()) if config_file().exists() else "the defaults"

    yield _check("config", settings)
    engine, headset = equip(config)
    yield _check("microphone", lambda: _microphone(headset))
    yield _check("speakers", lambda: _speakers(headset))
    yield _check("models", lambda: _models(engine))
    yield from _plugins()
    yield _check("decks", _decks)
    yield _check("history", lambda: health.check(History()))


def _check(subject: str, look: Callable[[], str]) -> Finding:
    try:
        return Finding(subject, True, look())
    except PronounceError as error:
        return Finding(subject, False, str(error))


def _microphone(headset: Headset) -> str:
    device = headset.card.find("input", headset.config.microphone)
    _require_chosen(device.name, headset.config.microphone)
    headset.sample_microphone(Controls(), LISTENING_SECONDS)
    return f"{device.name}, {device.rate} Hz"


def _speakers(headset: Headset) -> str:
    device = headset.card.find("output", headset.config.speakers)
    _require_chosen(device.name, headset.config.speakers)
    headset.chime(Controls())
    return f"{device.name}, {device.rate} Hz (you should have heard a chime)"


def _require_chosen(found: str, chosen: str | None) -> None:
    if chosen and found != chosen:
        raise SetupError(
            f"{chosen} is not plugged in. Plug it in, or choose another in the set-up."
        )


def _models(engine: Engine) -> str:
    if absent := missing(engine.config):
        raise SetupError(
            f"Not on this computer yet: {', '.join(absent)}. Run `pronounce demo` once while "
            "online, or set `pretrained` in the config to a folder that holds them."
        )
    result = engine.model(TRIAL).result
    if result.failed:
        broken = "; ".join(f"{name} failed ({why})" for name, why in result.failed.items())
        raise SetupError(f"{broken}. Reinstall it, or take it out of `scorers` in the config.")
    if result.status != "ok":
        raise SetupError("The model's own voice was not recognised. Reinstall pronounce.")
    return f"version {result.models}; a trial sentence was spoken and scored"


def _plugins() -> Iterator[Finding]:
    from pronounce.scoring.registry import installed_scorers

    for scorer in installed_scorers():
        detail = f"from {scorer.distribution}"
        if scorer.problem:
            detail = f"{scorer.problem}. Upgrade or uninstall {scorer.distribution}."
        yield Finding(f"scorer {scorer.name}", not scorer.problem, detail)


def _decks() -> str:
    decks, problems = all_decks()
    if problems:
        raise InputError("; ".join(problems))
    return f"{len(decks)} decks, {sum(len(deck.sentences) for deck in decks)} sentences"
