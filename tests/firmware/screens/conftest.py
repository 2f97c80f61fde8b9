import pytest

from tests.support.device import device


@pytest.fixture
def rig():
    with device() as rig:
        rig.events.clear()
        yield rig
