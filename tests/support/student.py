"""A student with a real Jigu in a folder, and a clock that tests can set."""

from datetime import date, datetime

from jigu import Assistant, Settings
from jigu.data.agenda import agenda
from jigu.data.values import format_hours

TERM = {"op": "set_term", "start": "2026-09-07", "weeks": 18}
CLASSES = [
    ("高等数学", "mon", "08:00", "09:40", "教一101", None),
    ("高等数学", "wed", "08:00", "09:40", "教一101", None),
    ("大学英语", "tue", "10:00", "11:40", "外语楼203", None),
    ("数据结构", "thu", "14:00", "15:40", "信息楼305", None),
    ("大学物理", "fri", "10:00", "11:40", "理科楼110", list(range(1, 19, 2))),
]


class Student:
    def __init__(self, home, now="2026-10-14T10:00", **settings):
        self.now = datetime.fromisoformat(now)
        self.jigu = Assistant(Settings(home, settings), clock=lambda: self.now)
        self.store = self.jigu.context().store

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.jigu.close()

    def enrol(self):
        fields = ("name", "weekday", "start", "end", "location", "weeks")
        self.jigu.apply(
            [TERM, *({"op": "add_course"} | dict(zip(fields, row, strict=True)) for row in CLASSES)]
        )

    def at(self, moment):
        self.now = moment if isinstance(moment, datetime) else datetime.fromisoformat(moment)
        return self

    def do(self, op, /, **arguments):
        """One operation or query; returns the text of the reply."""
        return self.jigu.apply([{"op": op, **arguments}]).text

    def say(self, message, **options):
        return self.jigu.chat(message, **options)

    def all(self, kind):
        return self.store.find(kind)

    def day(self, day, *kinds):
        """A date's blocks of these kinds (classes and events by default), as `08:00-09:40 高等数学`."""
        day = date.fromisoformat(day)
        blocks = agenda(self.store, day, day)[0].table.of_kind(kinds or ("course", "event"))
        return [f"{format_hours(block.span)} {block.title}" for block in blocks]
