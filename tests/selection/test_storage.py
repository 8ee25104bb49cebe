import json

import numpy as np
import pytest

from greenroom import FileError, selection


@pytest.fixture
def folder(trained, tmp_path):
    selection.save(trained(), tmp_path / "clerk")
    return tmp_path / "clerk"


def edit(folder, change):
    manifest = json.loads((folder / "selector.json").read_text())
    change(manifest)
    (folder / "selector.json").write_text(json.dumps(manifest))


def arrays(folder):
    [path] = folder.glob("*.npz")
    return path


DAMAGE = {
    "arrays missing": lambda folder: arrays(folder).unlink(),
    "arrays cut short": lambda f: arrays(f).write_bytes(arrays(f).read_bytes()[:5000]),
    "arrays of objects": lambda folder: np.savez(
        arrays(folder), **dict.fromkeys(dict(np.load(arrays(folder))), np.array([{}]))
    ),
    "not JSON": lambda folder: (folder / "selector.json").write_text("{"),
    "a reply removed": lambda f: edit(f, lambda m: m["selector"]["part"]["replies"].pop()),
    "unknown model": lambda f: edit(f, lambda m: m["selector"]["part"].update(model="other")),
    "arrays elsewhere": lambda folder: edit(folder, lambda m: m.update(arrays="../other.npz")),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_damage_is_found_at_load(folder, damage):
    DAMAGE[damage](folder)
    with pytest.raises(FileError, match="is damaged"):
        selection.load(folder)


def test_a_newer_format_is_named(folder):
    edit(folder, lambda manifest: manifest.update(format=99))
    with pytest.raises(FileError, match="newer greenroom"):
        selection.load(folder)


def test_another_folder_is_not_a_character(tmp_path):
    with pytest.raises(FileError, match="not a trained character"):
        selection.load(tmp_path)


def test_saving_again_leaves_only_the_new_model(trained, folder):
    selection.save(trained("relevance"), folder)
    assert len(list(folder.iterdir())) == 2
    assert selection.load(folder).selector.part.model == "relevance"


def test_a_folder_of_other_files_is_not_written_to(trained, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(FileError, match="new or empty folder"):
        selection.save(trained(), tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
