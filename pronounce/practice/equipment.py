"""The slow side of practice, which is loaded only once the screen has been painted."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from pronounce.config import Config

if TYPE_CHECKING:
    from pronounce.practice.engine import Engine
    from pronounce.practice.headset import Headset


class Equipment(NamedTuple):
    engine: Engine
    headset: Headset


def real_equipment(config: Config) -> Equipment:
    from pronounce.practice.engine import Engine
    from pronounce.practice.headset import Headset

    return Equipment(Engine(config), Headset(config))


def demo_equipment(config: Config) -> Equipment:
    from pronounce.practice.demo import DemoHeadset
    from pronounce.practice.engine import Engine

    engine = Engine(config)
    return Equipment(engine, DemoHeadset(config, engine))
