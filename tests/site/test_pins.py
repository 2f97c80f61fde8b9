"""The pinned wheels install on the oldest Python that we promise, and not only on this one."""

import subprocess
import sys
import tomllib

import pytest

from tests.support.device import ROOT

PROMISED = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["requires-python"]
OLDEST = f"{PROMISED.removeprefix('>=')}.0"
PI = [f"--platform=manylinux_2_{glibc}_aarch64" for glibc in range(17, 37)]


def pip_refusal(folder, python, *wanted):
    download = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:")
    command = [*download, f"--python-version={python}", "--dest", folder, *wanted]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.stderr if done.returncode else ""


@pytest.mark.parametrize(
    ("lock", "platforms"), [("firmware/site", ["--platform=any"]), ("hardware/image", PI)]
)
def test_each_pinned_wheel_is_for_the_oldest_python(lock, platforms, tmp_path):
    pinned = ("--require-hashes", "--requirement", ROOT / lock / "wheels.lock")
    assert pip_refusal(tmp_path, OLDEST, *platforms, *pinned) == ""


def test_that_check_can_fail(tmp_path):
    pinned = ("--require-hashes", "--requirement", ROOT / "firmware/site/wheels.lock")
    assert "ERROR" in pip_refusal(tmp_path, "3.6.0", "--platform=any", *pinned)
