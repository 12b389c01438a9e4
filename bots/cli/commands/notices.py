"""`jigu notices`."""

from typing import Annotated

import typer

from bots.cli.arguments import Clear
from bots.cli.running import save
from jigu.data.records import NoticeSettings


def notices(
    brief: Annotated[bool | None, typer.Option(help="早报")] = None,
    brief_at: Annotated[str | None, typer.Option(help="早报几点发；默认在起床时")] = None,
    evening: Annotated[bool | None, typer.Option(help="晚间提示")] = None,
    evening_at: Annotated[str | None, typer.Option(help="晚间提示几点发；默认在睡前 2 小时")] = None,
    check_in: Annotated[bool | None, typer.Option(help="晚间打卡")] = None,
    review: Annotated[bool | None, typer.Option(help="周日的每周回顾")] = None,
    events: Annotated[bool | None, typer.Option(help="日程开始前提醒")] = None,
    event_lead: Annotated[int | None, typer.Option(help="日程提前多少分钟")] = None,
    deadlines: Annotated[bool | None, typer.Option(help="截止前提醒")] = None,
    deadline_lead: Annotated[int | None, typer.Option(help="截止提前多少分钟")] = None,
    classes: Annotated[bool | None, typer.Option(help="上课前提醒")] = None,
    class_lead: Annotated[int | None, typer.Option(help="上课提前多少分钟")] = None,
    work: Annotated[bool | None, typer.Option(help="计划里每段开始时提醒")] = None,
    work_lead: Annotated[int | None, typer.Option(help="每段提前多少分钟")] = None,
    clear: Clear = None,
) -> None:
    """查看或设置叽咕主动发的消息：早报、打卡和各种提前提醒。

    \b
    jigu notices
    jigu notices --brief-at 08:00 --class-lead 20 --no-evening
    jigu notices --clear brief-at
    """
    options = dict(locals())
    op = "show_notices" if all(value is None for value in options.values()) else "set_notices"
    save(NoticeSettings, op, options)
