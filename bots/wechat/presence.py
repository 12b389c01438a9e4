"""Which program, if any, is delivering a home's notices. The system frees its lock however it ends."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from bots.wechat import wording
from jigu.errors import JiguError

Door = Literal["wechat", "watch"]

_LOCK_FILE = "running.lock"
# Apart from the lock, which on Windows cannot be read while it is held.
_DOOR_FILE = "running.txt"
# Long enough to outlast another command's glance at the lock.
_WAIT_SECONDS = 1


@contextmanager
def only_one(home: Path, door: Door) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(home / _LOCK_FILE)
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(_WAIT_SECONDS)
        (home / _DOOR_FILE).write_text(door, "utf-8")
    except Timeout:
        raise JiguError(wording.ALREADY_RUNNING.format(home=home)) from None
    except OSError as error:
        raise JiguError(wording.CANNOT_SAVE.format(path=home, reason=error.strerror)) from error
    try:
        yield
    finally:
        lock.release()


def running_door(home: Path) -> Door | None:
    if not (home / _DOOR_FILE).exists():
        return None
    from filelock import FileLock, Timeout

    try:
        with FileLock(home / _LOCK_FILE, timeout=0):
            return None
    except Timeout:
        return "watch" if (home / _DOOR_FILE).read_text("utf-8") == "watch" else "wechat"
