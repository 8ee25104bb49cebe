from functools import cache

import pytest

from greenroom import quality
from tests.quality.desk import desk


@pytest.fixture(scope="session")
def trained():
    """The model of a name, trained once."""
    return cache(lambda name="default", rated="system": quality.train(desk(rated=rated), name))


@pytest.fixture(scope="session")
def model_folder(trained, tmp_path_factory):
    quality.save(trained(), folder := tmp_path_factory.mktemp("quality") / "model")
    return folder
