"""`jigu free`: finding free time, and keeping time free of work."""

from datetime import timedelta
from typing import Annotated, Any

import typer

from bots.cli.arguments import DayArgument, DayCount, Until, read_day, read_stretch
from bots.cli.running import command_group, run
from jigu.assistant import Assistant

app = command_group("空闲：查找、留空、少排。\n\n\b\njigu free keep '今天 19:00'")


def _on_days(op: str, date: str, days: int, **more: Any) -> None:
    with Assistant() as assistant:
        first = read_day(date, assistant.context().now)
        run(assistant, op, first=first, last=first + timedelta(days - 1), **more)


@app.command()
def find(
    date: DayArgument = "today",
    days: DayCount = 1,
    minutes: Annotated[int | None, typer.Option(help="至少连着多少分钟")] = None,
) -> None:
    """什么时候有空。

    \b
    jigu free find --days 7 --minutes 120
    """
    _on_days("find_free_time", date, days, minutes=minutes)


@app.command()
def keep(start: Annotated[str, typer.Argument(help="哪天，或从哪个时刻起")], until: Until = None) -> None:
    """留出一段时间，不排事。

    \b
    jigu free keep '明天 14:00' --until '明天 18:00'
    """
    with Assistant() as assistant:
        run(assistant, "keep_free", **read_stretch(start, until, assistant.context().now))


@app.command()
def limit(
    date: DayArgument = "today",
    days: DayCount = 1,
    minutes: Annotated[int | None, typer.Option(help="最多排多少分钟；0 是不排，不写就减半")] = None,
) -> None:
    """给某几天单独定上限。

    \b
    jigu free limit 明天 --minutes 120
    """
    _on_days("lighten_day" if minutes is None else "limit_day", date, days, max_work_minutes=minutes)


@app.command()
def release(date: DayArgument = "today", days: DayCount = 1) -> None:
    """取消某几天的留空和上限。

    \b
    jigu free release 明天
    """
    _on_days("release_days", date, days)
