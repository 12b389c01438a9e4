"""The SQLite connection: opening, transactions, and failures put in the user's words."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from jigu.data import migrations, wording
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


class Database:
    """One connection, for one thread at a time."""

    def __init__(self, home: Path) -> None:
        self.path = home / FILE_NAME
        try:
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(wording.HOME_UNUSABLE.format(path=home, reason=error.strerror)) from error
        with self._explained():
            self._connection = sqlite3.connect(
                self.path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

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

    def _prepare(self) -> None:
        version = migrations.version_of(self._connection)
        if version > migrations.VERSION:
            raise StoreError(wording.DATABASE_NEWER.format(path=self.path))
        if version < migrations.VERSION:
            self._switch_to_wal()
            with self.transaction():
                migrations.migrate(self._connection)

    def _switch_to_wal(self) -> None:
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
                raise StoreError(message.format(path=self.path)) from error
            raise
