"""Starting `emulate` as a real process."""

import subprocess
from contextlib import contextmanager

from tests.support.device import COMMAND, ROOT


@contextmanager
def process(state_dir, *flags):
    command = [*COMMAND, "emulate", "--no-browser", "--port", "0", "--seed", "1", *flags]
    command += ["--state-dir", state_dir]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, server.stdout.readline().strip()
        finally:
            server.terminate()
        assert server.wait() == 0


@contextmanager
def emulator(state_dir, *flags):
    with process(state_dir, *flags) as (_server, url):
        yield url
