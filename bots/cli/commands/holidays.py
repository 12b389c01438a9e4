"""`jigu holiday`."""

from typing import Annotated

import typer

from bots.cli.arguments import read_days
from bots.cli.running import command_group, run
from jigu.assistant import Assistant

app = command_group("放假和调休。\n\n\b\njigu holiday list")

First = Annotated[str, typer.Argument(metavar="DATE", help="哪一天，或从哪天起")]
Last = Annotated[str | None, typer.Argument(metavar="[LAST]", help="到哪天")]


@app.command("list")
def list_holidays(count: Annotated[int, typer.Option(help="列几个")] = 3) -> None:
    """看接下来的假期和调休。

    \b
    jigu holiday list
    """
    with Assistant() as assistant:
        run(assistant, "show_holidays", count=count)


@app.command("set")
def set_holiday(first: First, last: Last = None) -> None:
    """学校正好放这几天；同一个法定假期的其余日子照常上课。

    \b
    jigu holiday set 2026-10-01 2026-10-05
    """
    _run("change_holiday", first=first, last=last)


@app.command()
def cancel(first: First, last: Last = None) -> None:
    """这几天照常上课。

    \b
    jigu holiday cancel 2026-09-25
    """
    _run("restore_classes", first=first, last=last)


@app.command()
def makeup(
    day: First, follows: Annotated[str, typer.Argument(metavar="FOLLOWS", help="上哪一天的课")]
) -> None:
    """调休：某天上另一天的课。

    \b
    jigu holiday makeup 2026-10-10 2026-10-07
    """
    _run("add_make_up_day", day=day, follows=follows)


def _run(op: str, **days: str | None) -> None:
    with Assistant() as assistant:
        run(assistant, op, **read_days(days, assistant.context().now))
