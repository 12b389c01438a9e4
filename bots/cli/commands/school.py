"""`jigu term` and `jigu bells`."""

from typing import Annotated

import typer

from bots.cli.arguments import read_day
from bots.cli.running import run
from jigu.assistant import Assistant


def term(
    start: Annotated[str | None, typer.Option(metavar="DATE", help="第 1 周的周一")] = None,
    week: Annotated[int | None, typer.Option(help="现在是第几周")] = None,
    weeks: Annotated[int | None, typer.Option(help="一共几周")] = None,
    holidays: Annotated[
        bool | None, typer.Option("--holidays/--no-holidays", help="法定假日是否停课")
    ] = None,
) -> None:
    """查看或设置学期。

    \b
    jigu term --week 6
    jigu term --start 2026-09-07 --weeks 18
    """
    with Assistant() as assistant:
        context = assistant.context()
        known = context.classes.term_ahead(context.today)
        first = read_day(start, context.now) if start else known and known.start
        if week is not None:
            run(assistant, "set_week", week=week, weeks=weeks, public_holidays=holidays)
        elif (start, weeks, holidays) == (None, None, None):
            run(assistant, "list_terms")
        else:
            run(assistant, "set_term", start=first, weeks=weeks, public_holidays=holidays)


def bells(
    periods: Annotated[
        list[str] | None, typer.Argument(metavar="[HOURS]...", help="从第 1 节起每节的时间")
    ] = None,
    season: Annotated[
        tuple[str, str] | None, typer.Option(metavar="FROM TO", help="只在这段日子，如 05-01 09-30")
    ] = None,
) -> None:
    """查看或设置每节课的上下课时间；按节次记的课会跟着动。

    \b
    jigu bells
    jigu bells 8:00-8:50 9:00-9:50 10:10-11:00 11:10-12:00 14:30-15:20 --season 05-01 09-30
    """
    with Assistant() as assistant:
        if periods:
            run(assistant, "set_bells", periods=periods, season=season)
        else:
            run(assistant, "list_bells")
