from functools import partial

import pytest

from tests.support.visitor import visiting


@pytest.fixture
def visit(monkeypatch):
    return partial(visiting, monkeypatch)
