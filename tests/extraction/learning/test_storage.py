import json
from pathlib import Path

import pytest

import extraction
from extraction.messages import InputError
from extraction.storage import MANIFEST, read_folder, write_folder

FILES = {"weights.bin": b"0123456789"}


@pytest.mark.parametrize("name", [MANIFEST, "weights-*"])
@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:-3], lambda data: data.replace(b"7", b"8"), lambda _: b"[]"],
)
def test_damage_is_found_before_anything_reads_the_bytes(tmp_path, name, damage):
    write_folder(tmp_path, {"rows": 7}, FILES)
    path = next(tmp_path.glob(name))
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match="damaged"):
        read_folder(tmp_path)


def test_a_missing_or_later_model_is_named(tmp_path):
    with pytest.raises(InputError, match="no DEX model"):
        read_folder(tmp_path)
    (tmp_path / MANIFEST).write_text(json.dumps({"format": 99}))
    with pytest.raises(InputError, match="later DEX"):
        read_folder(tmp_path)


def test_saving_again_replaces_the_model_and_nothing_else(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    write_folder(tmp_path, {}, FILES)
    write_folder(tmp_path, {"new": True}, {"other.bin": b"1"})
    assert read_folder(tmp_path) == ({"new": True}, {"other.bin": b"1"})
    assert sorted(path.name[:5] for path in tmp_path.iterdir()) == ["model", "notes", "other"]


def test_a_model_saved_by_the_first_release_still_reads_the_same():
    """Features are stored as hashes, so a change needs a new format and a reader for this one."""
    model = extraction.load(Path(__file__).with_name("format-1"))
    found = model.extract(["调度员可以删除泊位。", "The clerk deletes the berth at night."])
    assert [[(start, end, round(chance, 2)) for start, end, chance in own] for own in found] == [
        [(7, 9, 1.0)],
        [(22, 27, 0.95)],
    ]
