"""The SQLite connection: opening, transactions, and failures put in the user's words."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any

from jigu.data import backups, migrations, wording
from jigu.errors import JiguError

FILE_NAME = "jigu.db"

# Longer than the slowest plan, which is made while its writer holds the lock.
_WAIT_SECONDS = 30
_FAILURES = {
    sqlite3.SQLITE_BUSY: wording.DATABASE_BUSY,
    sqlite3.SQLITE_FULL: wording.DATABASE_FULL,
    sqlite3.SQLITE_READONLY: wording.DATABASE_READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: wording.DATABASE_READ_ONLY,
    sqlite3.SQLITE_IOERR: wording.DATABASE_IO,
    sqlite3.SQLITE_CORRUPT: wording.DATABASE_DAMAGED,
    sqlite3.SQLITE_NOTADB: wording.DATABASE_DAMAGED,
}


class StoreError(JiguError):
    """The database cannot be read or written."""

    def __init__(self, template: str, path: Path, reason: str | None = None, saved: str = "") -> None:
        loss = wording.PARTLY_SAVED if saved else wording.NOTHING_SAVED
        super().__init__(f"{saved}\n\n{template.format(path=path, reason=reason, loss=loss)}".lstrip())
        self._cause = template, path, reason
        # Damaged, or from a newer Jigu: trying again will not help.
        self.unusable = template in (wording.DATABASE_DAMAGED, wording.DATABASE_NEWER)

    def after(self, saved: str) -> "StoreError":
        """The same failure, come when what these receipts tell had been committed."""
        return StoreError(*self._cause, saved)


class Database:
    """One connection, for one thread at a time."""

    def __init__(self, home: Path) -> None:
        self.path = home / FILE_NAME
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(wording.HOME_UNUSABLE, home, error.strerror) from error
        with self._explained():
            self._connection = sqlite3.connect(
                self._address(),
                timeout=_WAIT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    @property
    def in_transaction(self) -> bool:
        return self._connection.in_transaction

    def close(self) -> None:
        self._connection.close()

    def rows(self, sql: str, *values: object) -> list[Any]:
        """Run one statement and return all its rows."""
        with self._explained():
            return self._connection.execute(sql, values).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(sql, *values)
        return rows[0][0] if rows else None

    @contextmanager
    def transaction(self, *, keep: bool = True) -> Iterator[None]:
        """All or none; it nests. With `keep=False` it is a trial, and always rolls back."""
        nested = self._connection.in_transaction
        self.rows("SAVEPOINT nested" if nested else "BEGIN IMMEDIATE")
        committed = False
        try:
            yield
            if keep:
                self.rows("RELEASE nested" if nested else "COMMIT")
                committed = True
        finally:
            # After a full disk, SQLite has rolled back by itself.
            if not committed and self._connection.in_transaction:
                for statement in ("ROLLBACK TO nested", "RELEASE nested") if nested else ("ROLLBACK",):
                    self.rows(statement)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Several reads of one moment's state, which hold up no writer."""
        self.rows("BEGIN")
        try:
            yield
        finally:
            self.rows("ROLLBACK")

    def copy_to(self, target: Path) -> None:
        try:
            with self._explained():
                backups.copy_database(self._connection, target)
        except OSError as error:
            raise StoreError(wording.CANNOT_BACK_UP, target, error.strerror) from error

    def back_up_daily(self, today: date) -> None:
        """Once on each day with writes. A failure loses nothing, and the next write tries again."""
        home = self.path.parent
        if self._connection.total_changes and not (target := backups.daily_path(home, today)).exists():
            with suppress(StoreError):
                self.copy_to(target)
                backups.drop_old_dailies(home)

    def overwrite_with(self, other: "Database") -> None:
        """In one transaction, so that another process sees the old data or the new."""
        with self._explained():
            other._connection.backup(self._connection)

    def _address(self) -> str:
        # SQLite needs to create a file beside a WAL database even to read it, unless it cannot change.
        frozen = not os.access(self.path.parent, os.W_OK) and not Path(f"{self.path}-wal").exists()
        return self.path.absolute().as_uri() + ("?mode=ro&immutable=1" if frozen else "")

    def _prepare(self) -> None:
        if self._was_emptied():
            raise StoreError(wording.DATABASE_DAMAGED, self.path)
        version = migrations.version_of(self._connection)
        if version > migrations.VERSION:
            raise StoreError(wording.DATABASE_NEWER, self.path)
        if 0 < version < migrations.VERSION:
            self.copy_to(
                backups.unused_path(self.path.parent / backups.FOLDER, f"before-format-{migrations.VERSION}")
            )
        self._switch_to_wal()
        if version < migrations.VERSION:
            with self.transaction():
                migrations.migrate(self._connection, migrations.VERSION)

    def _was_emptied(self) -> bool:
        """SQLite takes an empty file for a new database. Beside backups, it is a lost one."""
        return self.path.stat().st_size == 0 and bool(backups.newest_first(self.path.parent))

    def _switch_to_wal(self) -> None:
        if not os.access(self.path, os.W_OK) or not os.access(self.path.parent, os.W_OK):
            return
        # This one statement ignores the busy timeout, and two first runs can meet here.
        deadline = time.monotonic() + _WAIT_SECONDS
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            if message := _FAILURES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                raise StoreError(message, self.path) from error
            raise
