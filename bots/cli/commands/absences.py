"""`jigu absence`."""

from typing import Annotated, Any

import typer

from bots.cli.arguments import DayArgument, as_arguments, read_days
from bots.cli.running import command_group, run
from jigu.assistant import Assistant
from jigu.data.records import Course

app = command_group("缺勤和请假：按课记次数，快到线时提醒。\n\n\b\njigu absence list")

Named = Annotated[str | None, typer.Option("--course", help="课程名，或简称")]
Until = Annotated[str | None, typer.Option(metavar="DATE", help="一直到哪天")]
Hours = Annotated[str | None, typer.Option(help="只算这个时段的课，如 08:00-12:00")]


@app.command("list")
def list_absences(course: Named = None) -> None:
    """看这学期每门课缺了几次。

    \b
    jigu absence list
    """
    _run("list_absences", course, {})


@app.command()
def add(
    date: DayArgument = "today",
    course: Named = None,
    until: Until = None,
    hours: Hours = None,
    leave: Annotated[bool, typer.Option("--leave", help="请了假的")] = False,
) -> None:
    """记缺勤或请假；不写课程就是那天所有的课。

    \b
    jigu absence add 明天 --course 数据结构 --leave
    """
    _run("add_absence", course, {"first": date, "last": until}, hours=hours, excused=leave)


@app.command()
def preview(date: DayArgument = "today", until: Until = None, hours: Hours = None) -> None:
    """算算请假会缺哪些课，不会记下。

    \b
    jigu absence preview 2026-10-15 --until 2026-10-16
    """
    _run("preview_leave", None, {"first": date, "last": until}, hours=hours)


@app.command()
def delete(date: DayArgument = "today", course: Named = None) -> None:
    """删掉某天的缺勤或请假。

    \b
    jigu absence delete 昨天 --course 高数
    """
    _run("delete_absence", course, {"day": date})


@app.command()
def limit(
    share: Annotated[str | None, typer.Option(help="占全学期的比例，如 1/4")] = None,
    times: Annotated[int | None, typer.Option(help="或者次数")] = None,
    course: Named = None,
    leave_counts: Annotated[
        bool | None, typer.Option("--leave-counts/--leave-free", help="请假算不算")
    ] = None,
) -> None:
    """设置缺多少就不能考试（默认 1/3，请假也算）。

    \b
    jigu absence limit --times 3 --course 体育
    """
    _run("set_absence_limit", course, {}, share=share, times=times, leave_counts=leave_counts)


def _run(op: str, course: str | None, days: dict[str, str | None], **arguments: Any) -> None:
    with Assistant() as assistant:
        context = assistant.context()
        named = as_arguments(context, Course, {"item": course})
        run(assistant, op, **named, **read_days(days, context.now), **arguments)
