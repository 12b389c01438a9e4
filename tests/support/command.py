"""The `jigu` command, in this process or as a real one."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest.mock import patch

from bots.cli import main

NOW = "2026-10-14T10:00"
COMMAND = [sys.executable, "-m", "bots.cli"]


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def jigu(*arguments, stdin=b"", now=NOW):
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
    source = io.TextIOWrapper(
        io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin), encoding="utf-8"
    )
    status = 0
    with (
        patch.dict(os.environ, JIGU_NOW=now),
        patch.multiple(sys, argv=["jigu", *map(str, arguments)], stdin=source),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as stop:
            status = stop.code or 0
    return Done(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def jigu_process(*arguments, stdin=b"", **variables):
    environment = os.environ | {"JIGU_NOW": NOW} | variables
    return subprocess.run(
        [*COMMAND, *arguments], input=stdin, env=environment, capture_output=True, timeout=120
    )
