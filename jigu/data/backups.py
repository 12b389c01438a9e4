"""Copies of the database in the home's `backups` folder."""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

FOLDER = "backups"

_DAILY_KEPT = 14


def copy_database(source: sqlite3.Connection, target: Path) -> None:
    """A consistent copy in one file, which appears whole and sound or not at all."""
    from tempfile import TemporaryDirectory

    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent, prefix=".partial-") as scratch:
        partial = Path(scratch) / target.name
        with closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            check_sound(copy)
        partial.chmod(0o600)
        partial.replace(target)


def check_sound(connection: sqlite3.Connection) -> None:
    if (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        error = sqlite3.DatabaseError(verdict)
        error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise error


def daily_path(home: Path, day: date) -> Path:
    return home / FOLDER / f"daily-{day}.db"


def drop_old_dailies(home: Path) -> None:
    """Only the automatic daily ones rotate. The others stay until the user removes them."""
    for old in sorted((home / FOLDER).glob("daily-*.db"))[:-_DAILY_KEPT]:
        old.unlink(missing_ok=True)


def unused_path(folder: Path, stem: str, suffix: str = ".db") -> Path:
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def newest_first(home: Path) -> list[Path]:
    return sorted((home / FOLDER).glob("*.db"), key=lambda path: path.stat().st_mtime_ns, reverse=True)
