import gc
import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests.samples import samples

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=samples(30)
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support")


def pytest_xdist_auto_num_workers():
    """Some workers are extra, since a browser's tests wait on a real clock with their core idle."""
    return (os.cpu_count() or 1) + 3


def pytest_collection_modifyitems(items):
    """The tests that wait go first. Under mutmut the quick ones do, to end a mutant's run soon."""
    items.sort(key=lambda item: item.path.parent.name != "browser")
    stats = Path("mutmut-stats.json")
    if os.environ.get("MUTANT_UNDER_TEST") and stats.exists():
        seconds = json.loads(stats.read_text())["duration_by_test"]
        items.sort(key=lambda item: seconds.get(item.nodeid, 0))


def pytest_collection_finish():
    """The garbage collector would go through all that has been imported, thousands of times."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _own_state_directory(monkeypatch, tmp_path, cache):
    """No test may touch the saves of whoever runs it."""
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "home" / "state"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "home" / "state"))
    # In a new home, matplotlib would list the system's fonts for each report.
    monkeypatch.setenv("MPLCONFIGDIR", str(cache.mkdir("matplotlib")))
    for name in ("NOTIFY_SOCKET", "WATCHDOG_USEC", "RUNTIME_DIRECTORY"):
        monkeypatch.delenv(name, raising=False)
