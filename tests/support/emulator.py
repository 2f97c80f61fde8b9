"""Starting `emulate` as a real process."""

import subprocess
import sys
from contextlib import contextmanager

from firmware.mock.demo import begin
from tests.support.device import COMMAND, ROOT, SLOW_BUS, device, play_until

_AFTER_TERMINATE = 1 if sys.platform == "win32" else 0  # Windows kills it, with no signal.


@contextmanager
def process(state_dir, *flags):
    command = [*COMMAND, "emulate", "--no-browser", "--port", "0", "--seed", "1", *flags]
    command += ["--state-dir", state_dir]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, server.stdout.readline().strip()
        finally:
            server.terminate()
        assert server.wait() == _AFTER_TERMINATE


@contextmanager
def emulator(state_dir, *flags):
    with process(state_dir, *flags) as (_server, url):
        yield url


def dealt(folder, seats, until, **flags):
    with device(folder, bus=SLOW_BUS, **flags) as rig:
        begin(rig, seats)
        play_until(rig, until)
        return rig.screen
