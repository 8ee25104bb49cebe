import pytest


@pytest.fixture(params=["sqlite", "postgresql"])
def address(request, tmp_path):
    if request.param == "sqlite":
        return tmp_path / "class.db"
    return request.getfixturevalue("postgres").new_database()
