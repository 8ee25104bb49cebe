import shutil

import pytest

from greenroom.hosting import Host
from greenroom.store import Store
from greenroom.studio.edits import Edit
from greenroom.studio.project import Project
from greenroom.studio.studio import Studio


@pytest.fixture
def folder(tmp_path, lock_keeper):
    """A project with one character, `keeper`."""
    (folder := tmp_path / "project").mkdir()
    shutil.copy(lock_keeper, folder / "keeper.yaml")
    return folder


@pytest.fixture
def studio(folder, tmp_path):
    host = Host(Store(tmp_path / "test.db"))
    yield Studio(host, Project(folder))
    host.close()


@pytest.fixture
def edit(studio):
    """Make one edit, and return the draft."""
    return lambda id="keeper", **fields: studio.bench(id).edit([Edit(**fields)])[1]


@pytest.fixture
def write(folder):
    def write_file(name, text):
        (folder / name).write_text(text, encoding="utf-8")
        return folder / name

    return write_file
