import os
import shutil
import sys

import pytest

not_on_windows = pytest.mark.skipif(
    sys.platform == "win32", reason="it needs Unix's signals, links or shell"
)


def tool(*names):
    """The path of a program. Without it the test is skipped, except in CI."""
    path = next(filter(None, map(shutil.which, names)), None)
    if not path and not os.environ.get("CI"):
        pytest.skip(f"needs {' or '.join(names)} on PATH")
    assert path, f"CI must install {names[0]}"
    return path
