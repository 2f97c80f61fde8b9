"""One box to a state directory. The system frees the lock however its process ends."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

if sys.platform == "win32":
    from filelock import FileLock, Timeout

    def lock(folder: Path) -> Callable[[], None]:
        """Return what unlocks the folder, or raise `BlockingIOError` if it is locked already."""
        file = FileLock(folder / "akakabuto.lock", timeout=0, thread_local=False)
        try:
            file.acquire()
        except Timeout:
            raise BlockingIOError from None
        return file.release

else:
    import fcntl

    def lock(folder: Path) -> Callable[[], None]:
        """Lock the folder itself, which filelock cannot, so that a read-only disk locks too."""
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError:
            os.close(descriptor)
            raise
        return lambda: os.close(descriptor)
