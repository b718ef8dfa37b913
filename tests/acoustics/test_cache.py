import os

import numpy as np
import pytest

from pronounce.acoustics.cache import Cache


def filled(value):
    return lambda: {"values": np.full(1000, value, np.uint8)}


def test_the_cache_makes_each_thing_once(tmp_path):
    Cache(tmp_path).get("key", filled(1))
    assert Cache(tmp_path).get("key", filled(2))["values"][0] == 1
    assert Cache(tmp_path).get("other", filled(2))["values"][0] == 2


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:500], lambda b: b[:-1] + b"x"])
def test_a_damaged_cache_heals(tmp_path, damage):
    Cache(tmp_path).get("key", filled(1))
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert set(Cache(tmp_path).get("key", filled(2))["values"]) == {2}
    assert set(Cache(tmp_path).get("key", filled(3))["values"]) == {2}


def test_the_cache_is_bounded_and_keeps_the_newest(tmp_path):
    for key in range(6):
        Cache(tmp_path, max_bytes=3500).get(key, filled(key))
        for file in tmp_path.iterdir():
            os.utime(file, (0, file.stat().st_mtime - 10))
    assert len(list(tmp_path.iterdir())) == 3
    assert Cache(tmp_path).get(5, filled(9))["values"][0] == 5


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path):
    (tmp_path / "file").touch()
    assert Cache(tmp_path / "file" / "cache").get("key", filled(1))["values"][0] == 1
