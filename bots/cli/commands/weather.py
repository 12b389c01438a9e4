"""`jigu weather` and `jigu city`."""

from datetime import timedelta
from typing import Annotated

import typer

from bots.cli.arguments import DayArgument, DayCount, read_day
from bots.cli.running import run
from jigu.assistant import Assistant


def weather(
    date: DayArgument = "today",
    days: DayCount = 1,
    city: Annotated[str | None, typer.Option(help="看别的城市")] = None,
) -> None:
    """看天气，要不要带伞。先用 jigu city 设好城市。

    \b
    jigu weather 明天
    """
    with Assistant() as assistant:
        first = read_day(date, assistant.context().now)
        run(assistant, "show_weather", first=first, last=first + timedelta(days - 1), city=city)


def city(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="城市名")] = None,
    forget: Annotated[bool, typer.Option("--forget", help="忘掉城市，早报不再带天气")] = False,
) -> None:
    """设置所在的城市，用来查天气。

    \b
    jigu city 杭州
    """
    with Assistant() as assistant:
        if forget:
            run(assistant, "delete_city")
        else:
            run(assistant, "set_city", name=name)
