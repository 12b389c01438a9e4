"""Forward-only migrations. `user_version` counts the SQL files applied; a released one never changes."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

SCRIPTS = sorted(Path(__file__).parent.glob("*.sql"))
VERSION = len(SCRIPTS)


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection, version: int = VERSION) -> None:
    """Apply what is missing, inside the caller's transaction, so the version mark commits with it."""
    for script in SCRIPTS[version_of(connection) : version]:
        for statement in _statements(script.read_text("utf-8")):
            connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {version}")


def _statements(script: str) -> Iterator[str]:
    # `executescript` would commit the transaction first.
    pending = ""
    for line in script.splitlines(keepends=True):
        pending += line
        if sqlite3.complete_statement(pending):
            yield pending
            pending = ""
