from functools import cache

import pytest

from greenroom import selection
from tests.selection.hire_shop import hire_shop


@pytest.fixture(scope="session")
def trained():
    """The hire shop's clerk, by the name of a model."""
    return cache(lambda model="default": selection.train(hire_shop(), "clerk", model))
