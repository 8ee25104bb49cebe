import pytest

import greenroom


@pytest.fixture(scope="session")
def ines(lock_keeper):
    return greenroom.load(lock_keeper)


@pytest.fixture
def written(tmp_path):
    """Load a character from its text."""

    def load(text):
        (tmp_path / "own.yaml").write_text(text, encoding="utf-8")
        return greenroom.load(tmp_path / "own.yaml")

    return load
