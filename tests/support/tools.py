import os
import shutil
import sys

import pytest

not_on_windows = pytest.mark.skipif(
    sys.platform == "win32", reason="it needs Unix's signals, links or shell"
)
_NOT_THE_SAME_ON_WINDOWS = ("pdftotext", "strace")


def tool(*names):
    """The path of a program. Without it the test is skipped, except in CI."""
    if sys.platform == "win32" and names[0] in _NOT_THE_SAME_ON_WINDOWS:
        pytest.skip(f"Git for Windows has another {names[0]}, which does not take these flags")
    path = next(filter(None, map(shutil.which, names)), None)
    if not path and not os.environ.get("CI"):
        pytest.skip(f"needs {' or '.join(names)} on PATH")
    assert path, f"CI must install {names[0]}"
    return path
