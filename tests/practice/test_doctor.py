import numpy as np

from pronounce.history.store import History
from pronounce.paths import config_file
from pronounce.practice.doctor import examine
from pronounce.tui.app import check_config
from sitting import Room, equipped, written_take


def findings(coach, room, config=""):
    config_file().parent.mkdir(parents=True, exist_ok=True)
    config_file().write_text(config)
    found = list(examine(check_config, equipped(coach, room)))
    assert {"microphone", "speakers", "models", "scorer dtw", "history"} <= {
        f.subject for f in found
    }
    return {finding.subject: finding.detail for finding in found if not finding.ok}


def test_a_sound_set_up_has_nothing_to_fix(coach):
    assert findings(coach, Room()) == {}


def test_each_fault_comes_with_its_fix(coach, tmp_path):
    muted = Room(iter([np.zeros(32000, "float32")]))
    config = f"speakers = 'Gone'\npretrained = '{tmp_path}'\n[keys]\nrecord = 'm'\n"
    faults = findings(coach, muted, config)
    assert "both record and model" in faults["config"]
    assert "pure silence" in faults["microphone"]
    assert "Gone is not plugged in" in faults["speakers"]
    assert "pronounce demo" in faults["models"]


def test_a_damaged_take_is_found(coach):
    History().save(written_take())
    with History().transaction(write=True) as database:
        database.execute("UPDATE takes SET result = '{'")
    assert "take 1 has a damaged result" in findings(coach, Room())["history"]
