"""Random timetables, written in random layouts, field orders, spellings, offsets and containers."""

import random
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from jigu.data.values import WEEKDAYS
from tests.support import timetable_files as files
from tests.support.timetable_files import Sheet

NAMES = [
    "高等数学A（上）",
    "线性代数",
    "大学物理Ⅱ",
    "C/C++程序设计",
    "Python 数据分析",
    "体育(3)",
    "体育（武术）",
    "周易与传统文化",
    "单片机原理",
    "双语经济学",
    "节能建筑概论",
    "创新实践2/4",
    "Academic Writing",
    "工程数学(2-1)",
    "电磁场与电磁波",
    "马克思主义基本原理",
    "高数",
    "毛概",
    "金融市场",
    "大学英语2",
    "实验室安全教育",
    "红楼梦导读",
    "走近昆虫",
    "电影与人生",
    "信号与系统",
    "星空漫步",
    "日语",
]
TEACHERS = ("张老师", "周老师", "单老师", "欧阳老师", "李四", "周三三", "王小五,赵小六", "Jane Doe", "")
ROOMS = (
    "教一101",
    "3-415",
    "A203",
    "致远楼B504（阶梯）",
    "实验中心203",
    "东区体育馆",
    "三教201",
    "田径场",
    "J1-302",
    "",
)
BLOCKS = ((1, 2), (3, 4), (5, 6), (7, 8), (9, 10))
NUMERALS = "一二三四五六七八九十"
DAY_NAMES = (
    [f"星期{day}" for day in "一二三四五六日"],
    [f"周{day}" for day in "一二三四五六日"],
    [f"礼拜{day}" for day in "一二三四五六天"],
)
WEEK_SETS = (
    range(1, 17),
    range(2, 18),
    range(1, 9),
    range(1, 16, 2),
    range(2, 17, 2),
    (6, 10, 14, 15),
    (12,),
    (*range(1, 5), *range(7, 19)),
)
SHARING = ((range(1, 16, 2), range(2, 17, 2)), (range(1, 9), range(9, 17)))
# How a list of ranges is written, and then how odd or even weeks are.
WEEK_STYLES = (
    ("{}周", "{}周({})"), ("第{}周", "第{}周 {}周"), ("{}(周)", "{}({}周)"), ("[{}周]", "[{}{}周]"),
    ("{}[周]", "{}{}"), ("{{第{}周}}", "{{第{}周|{}周}}"),
    ("【{}周】", "【{}周{}】"), ("（{}周）", "{}周（{}）"),
)  # fmt: skip
PERIOD_STYLES = (
    "{}-{}节",
    "第{}-{}节",
    "({}-{}节)",
    "第{},{}节",
    "[{:02}-{:02}节]",
    "第{}节-第{}节",
    "[{:02}{:02}节]",
    "{}～{}节",
)
HEADINGS = {
    "name": ("课程名称", "课程", "科目", "Course"),
    "day": ("星期", "上课星期", "Day"),
    "periods": ("节次", "上课节次", "Periods"),
    "weeks": ("周次", "起止周", "上课周次", "WEEKS"),
    "room": ("地点", "教室", "上课地点", "Room"),
    "teacher": ("教师", "任课教师", "老师", "Teacher"),
    "when": ("上课时间", "时间"),
    "credits": ("学分",),
}
LABELS = {"room": "地点：", "teacher": "教师:", "weeks": "周次："}


@dataclass(frozen=True)
class Class:
    name: str
    day: int
    periods: tuple
    weeks: tuple
    room: str
    teacher: str


def atoms(classes):
    """Each period of each week, so that rows may be split or joined."""
    return {(c.name, c.day, p, w, c.room, c.teacher) for c in classes for p in c.periods for w in c.weeks}


def as_classes(reading):
    return [
        Class(
            c.name,
            WEEKDAYS.index(c.weekday),
            c.periods or (),
            c.weeks or (0,),
            c.location or "",
            c.teacher or "",
        )
        for c in reading.courses
    ]


class Writer:
    """One seed is one timetable and one school's way of writing it."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        pick = self.pick = self.random.choice
        self.days, self.week_style, self.period_style = (
            pick(DAY_NAMES),
            pick(WEEK_STYLES),
            pick(PERIOD_STYLES),
        )
        self.dash, self.comma = pick("--~—"), pick(",,，、")
        self.labelled = self.random.random() < 0.2
        self.classes = []
        names = self.random.sample(NAMES, 16)
        for day, block in self.random.sample(
            [(d, b) for d in range(7) for b in BLOCKS], self.random.randint(4, 8)
        ):
            for weeks in pick(SHARING) if self.random.random() < 0.25 else [pick(WEEK_SETS)]:
                self.classes.append(Class(names.pop(), day, block, tuple(weeks), pick(ROOMS), pick(TEACHERS)))

    def file(self):
        layout = self.pick([self.grid, self.grid, self.listing, self.lines, self.sheet_for_each_week])
        return layout()

    def shuffled(self, items):
        return self.random.sample(list(items), len(items))

    def weeks(self, weeks):
        plain, alternate = self.week_style
        if len(weeks) > 4 and weeks == tuple(range(weeks[0], weeks[-1] + 1, 2)):
            return alternate.format(f"{weeks[0]}{self.dash}{weeks[-1]}", "双单"[weeks[0] % 2])
        runs = [[week for _, week in run] for _, run in groupby(enumerate(weeks), lambda at: at[1] - at[0])]
        return plain.format(self.comma.join(self.dash.join(map(str, sorted({r[0], r[-1]}))) for r in runs))

    def values(self, one):
        return {
            "name": one.name,
            "day": self.days[one.day],
            "periods": self.period_style.format(*one.periods),
            "weeks": self.weeks(one.weeks),
            "room": one.room,
            "teacher": one.teacher,
            "credits": "2.0",
        }

    def text(self, one, order, glue):
        values = self.values(one)
        return glue.join(LABELS.get(key, "") * self.labelled + values[key] for key in order if values[key])

    def order(self, keys):
        """Mostly with the name first, as schools write it."""
        rest = self.shuffled(keys)
        rest.insert(self.pick([0, 0, 0, 1]), "name")
        # Two courses could not be told apart if a field that may be missing led them.
        return (
            rest if rest[0] not in ("room", "teacher") else ["name", *(key for key in rest if key != "name")]
        )

    def contained(self, *sheets):
        down, right = self.pick([(0, 0), (0, 0), (2, 1), (1, 3)])
        writers = [
            files.xlsx,
            files.xls,
            files.xml_workbook,
            files.page,
            partial(files.page, encoding="gb18030"),
        ]
        if len(sheets) == 1:
            mark, encoding = self.pick(",\t;"), self.pick(["utf-8", "utf-8-sig", "gb18030", "utf-16"])
            writers += [partial(files.delimited, delimiter=mark, encoding=encoding), files.docx, files.pdf]
        return self.pick(writers)(*(sheet.moved(down, right) for sheet in sheets))

    def week_sheet(self, classes, keys, name="Sheet1"):
        order, glue = self.order(keys), self.pick(["\n", "\n", " ", "/", "，"])
        between = self.pick(["\n", "\n\n", "\n------\n"])
        days = self.pick([range(7), range(7), [6, *range(6)]])
        rows = self.pick([BLOCKS, [(period,) for period in range(1, 11)]])
        sheet = Sheet(name, {(0, 0): (self.pick(["", "节次", "时间", "节次\\星期"]), 1, 1)})
        label = self.pick(
            ["{0}-{1}", "第{0}-{1}节", "第{2}大节"] if rows is BLOCKS else ["{0}", "第{0}节", "第{2}节"]
        )
        for row, periods in enumerate(rows, 1):
            sheet.cells[row, 0] = (label.format(periods[0], periods[-1], NUMERALS[row - 1]), 1, 1)
        for column, day in enumerate(days, 1):
            sheet.cells[0, column] = (self.days[day], 1, 1)
            for block in BLOCKS:
                if texts := [
                    self.text(c, order, glue) for c in classes if (c.day, c.periods) == (day, block)
                ]:
                    covered = [row for row, periods in enumerate(rows, 1) if periods[0] in block]
                    sheet.cells[covered[0], column] = (between.join(texts), len(covered), 1)
        return sheet.transposed() if rows is BLOCKS and self.random.random() < 0.3 else sheet

    def titled(self, sheet):
        if self.random.random() < 0.5:
            return sheet
        sheet = sheet.moved(2, 0)
        sheet.cells[0, 0] = ("2026-2027学年第1学期 课程表", 1, sheet.size[1])
        return sheet

    def grid(self):
        keys = ["weeks", "room", "teacher", *self.pick([[], ["periods"]])]
        return self.contained(self.titled(self.week_sheet(self.classes, keys)))

    def sheet_for_each_week(self):
        self.classes = [replace(one, weeks=one.weeks[:2]) for one in self.classes]
        name = self.pick(["第{}周", "Week {}", "{}周"])
        weeks = sorted({1, 2} | {week for one in self.classes for week in one.weeks})
        held = {week: [one for one in self.classes if week in one.weeks] for week in weeks}
        return self.contained(*(self.week_sheet(held[w], ["room", "teacher"], name.format(w)) for w in weeks))

    def listing(self):
        times = self.pick([["day", "periods", "weeks"], ["when"]])
        keys = self.shuffled(["name", "room", "teacher", "credits", *times])
        order, glue = self.shuffled(["day", "periods", "weeks"]), self.pick([" ", " ", ","])
        rows = [[self.pick(HEADINGS[key]) for key in keys]]
        for one in self.classes:
            values = self.values(one)
            values["when"] = glue.join(values[key] for key in order)
            rows.append([values[key] for key in keys])
        return self.contained(self.titled(Sheet.of(rows)))

    def lines(self):
        order, glue = (
            self.shuffled(["name", "day", "periods", "weeks", "room", "teacher"]),
            self.pick(" \t，"),
        )
        lines = [self.text(one, order, glue) for one in self.classes]
        return self.pick(["\n", "\r\n", "\n\n"]).join([*self.pick([[], ["我的课表"]]), *lines]).encode()
