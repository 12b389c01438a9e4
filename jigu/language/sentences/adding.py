"""New todos, events, reminders, goals and courses. One description is read, and its kind follows from it."""

from collections.abc import Callable

from jigu.data.records import Event, Todo
from jigu.data.records.commitments import Tag
from jigu.language import references, times, wording
from jigu.language.items import Item, is_plain, read_item
from jigu.language.scene import Aside, Reading, Rule, Scene, doing
from jigu.language.times import Phrase, Unclear
from jigu.language.words import Words
from jigu.operations.agenda import next_meeting
from jigu.operations.courses import AddCourse
from jigu.operations.events import AddEvent
from jigu.operations.goals import AddGoal
from jigu.operations.reminders import AddReminder
from jigu.operations.todos import AddTodo

_TAGS: dict[Tag, str] = {"quiz": "<QUIZ>", "pre": "<PRE>", "exam": "<EXAM>"}
_ONLY_ABOUT_A_TEST = "复习 准备 报名 监考 讲座 宣讲 动员 看 听(?!写) 练 刷 模拟 彩排"
_CHORE = "(去.{0,6}?|把.{1,10}?)?(<WORK>|<ERRAND>)"
# Talk about the schedule, which no one would put on it.
_NO_SUBSTANCE = (
    "(时间)?[改删加排记弄换调][一下个改了]* 给.*[加设改]个? 领取 .*[^,]{2}[改挪删]一?下? 是.* .*的话"
)
# Said with no time and no cue, only these are surely things to do.
_EVERYDAY_ERRAND = "(去.{0,6}?|把.{1,10}?)?([买取还寄充缴交洗领晒修]|打印|复印)"
_LONGEST_UNCUED_TITLE = 24


def _add(scene: Scene, rest: Words) -> Reading:
    item = read_item(scene.words)
    if item is None or scene.words.has(",(<SORRY>)$") or not _is_meant(scene, item):
        return None
    if not item.title and not (item.cue == "reminder" and item.times):
        return _untitled(scene, item)
    phrase = scene.when(item.times)
    for applies, add in _KINDS:
        if applies(scene, item, phrase):
            try:
                reading = add(scene, item, phrase)
            except Unclear as unclear:
                question = wording.ABOUT_TITLE.format(title=item.name, question=unclear.question)
                return scene.asking(question if item.name else unclear.question, unclear.need)
            scene.cued |= item.cue in ("note", "todo")
            if phrase and phrase.days and not item.is_due:
                scene.day = (
                    scene.day if phrase.every else Phrase(text=_day_of(scene, phrase), days=phrase.days)
                )
            return reading
    return None


def _day_of(scene: Scene, phrase: Phrase) -> str:
    return times.days(phrase, scene.clock)[0].isoformat()


def _is_meant(scene: Scene, item: Item) -> bool:
    """Without a cue such as 记一下, only a plain statement about the user's own future adds anything."""
    if any(phrase.is_past for phrase in item.times):
        return False
    if item.cue in ("reminder", "todo") or scene.answers:
        return not item.words.has(
            "(怎么|[没不]有?|了)提醒 提醒(我?了|过) 提醒我.*了$(?<![该要].{2}了)(?<![该要].{3}了)(?<!别忘了)"
        ) or item.words.has("该 别")
    if item.title.fits(_NO_SUBSTANCE) or (item.cue is None and item.words.has("(^|,)(<TIME>)?(帮|替)我")):
        return False
    if item.title.has("<ORDER>") or (item.cue is None and len(item.title) > _LONGEST_UNCUED_TITLE):
        return False
    if scene.notice:
        return item.is_due or item.title.has("<ACTIVITY> <TRIP>") or not item.title
    if item.cue in ("event", "course") or (item.cue == "note" and not item.reports):
        return True
    gossip = scene.aloof or (
        scene.says("^[他她]") and item.words.has("<PERSON>") and not item.words.has("[和跟陪约找见]")
    )
    return item.plain and (not gossip or item.words.starts("我(?!们|的?<PERSON>)"))


def _untitled(scene: Scene, item: Item) -> Reading:
    if item.cue is None:
        return None
    if len(scene.clauses) == len(item.words.split(",")):
        return scene.asking(wording.WHAT_TO_NOTE, "title")
    if item.times:
        return None
    scene.cued = True
    return Aside(wording.LISTENING)


def _is_reminder(scene: Scene, item: Item, phrase: Phrase | None) -> bool:
    by_day = (
        phrase and phrase.has_day and not (phrase.time or phrase.has_clock or phrase.every or phrase.doubt)
    )
    by_then = phrase and phrase.before and item.words.has("提醒我.*<TIME>")
    return item.cue == "reminder" and not ((by_day or by_then) and item.title)


def _reminder(scene: Scene, item: Item, phrase: Phrase | None) -> Reading:
    if phrase is None:
        raise Unclear("clock", wording.WHEN_TO_REMIND)
    title = item.name or _reminder_title(scene)
    hint = f"{title} {scene.words.typed}"
    when = times.moment(phrase if "睡" in hint else scene.on_same_day(phrase), scene.clock, hint)
    if not title:
        return scene.asking(wording.WHAT_TO_REMIND, "title")
    return doing(AddReminder(title=title, at=when.at, repeat=when.repeat))


def _reminder_title(scene: Scene) -> str:
    """With none said, it is about what was just added or touched."""
    if added := scene.last_action(AddEvent, AddTodo, AddReminder):
        return str(added.title)
    if scene.subject and not scene.tasks:
        return scene.subject.without("<TIME>").trimmed("<BEFORE_TITLE>").typed
    touched = scene.dialogue.focus and scene.context.store.lookup(scene.dialogue.focus)
    if touched and (isinstance(touched, Event | Todo) or scene.words.has("再 过")):
        return touched.label
    return wording.TIME_IS_UP if scene.words.has("[叫喊]") else ""


def _is_course(scene: Scene, item: Item, phrase: Phrase | None) -> bool:
    if item.cue or phrase is None:
        return item.cue == "course"
    weekly = phrase.every is not None or any(len(day.term_weeks) > 1 for day in phrase.days)
    bare_weekday = bool(phrase.days) and phrase.days[0].is_weekly
    if item.title.has("<ACTIVITY>(?<!实验)(?!课)") or item.is_due:
        return False
    return (phrase.has_periods and (weekly or bare_weekday)) or (
        weekly and item.title.has("选修 必修 ^一?门")
    )


def _course(scene: Scene, item: Item, phrase: Phrase | None) -> Reading:
    if phrase is None:
        raise Unclear("day", wording.WHEN_IS_COURSE)
    slot = times.course_slot(phrase, scene.clock)
    name = item.title.trimmed("上(?!机) 一?门 叫", "(?<=...)课 (?<=体育|英语)课").typed
    start, end = slot.hours or (None, None)
    teacher = item.details.get("teacher")
    shared = {"periods": slot.periods, "start": start, "end": end, "weeks": slot.weeks}
    shared |= {"location": item.place, "teacher": teacher.trimmed("任课 老师是?").typed if teacher else None}
    return doing(*(AddCourse.model_validate({"name": name, "weekday": d} | shared) for d in slot.weekdays))


def _is_goal(scene: Scene, item: Item, phrase: Phrase | None) -> bool:
    if phrase is None or not phrase.has_frequency:
        return item.cue == "goal" and not (phrase and (phrase.has_clock or item.is_due))
    if (
        phrase.has_clock
        or phrase.all_day
        or item.words.has("<HAND_IN> <DUE>")
        or item.cue not in (None, "goal", "note")
    ):
        return False
    if item.cue == "goal" or item.title.has("<HABIT>"):
        return not (phrase.days and item.title.has("训练 排练 [组例班]会 课") and not phrase.times)
    return bool(phrase.times or phrase.length) and not item.title.has("刷 玩 睡 躺 游戏 喝 吃 课")


def _goal(scene: Scene, item: Item, phrase: Phrase | None) -> Reading:
    return doing(
        AddGoal(
            title=item.name,
            per_week=times.frequency(phrase) if phrase and phrase.has_frequency else None,
            minutes=minutes_in(phrase),
            prefer=times.hours(phrase, scene.clock) if phrase and phrase.time else None,
        )
    )


def minutes_in(phrase: Phrase | None) -> int | None:
    return times.length(phrase) if phrase and phrase.length and phrase.length.minutes else None


def _is_todo(scene: Scene, item: Item, phrase: Phrase | None) -> bool:
    if item.cue in ("todo", "reminder", "event"):
        return item.cue != "event"
    chore = item.title.starts(_CHORE) or item.title.has("(<HOMEWORK>)$")
    if phrase is None or not (phrase.has_day or phrase.time or phrase.every):
        return _is_undated_todo(scene, item, chore)
    if item.is_due:
        return not (phrase.end_time and not phrase.before) and not _is_visit(item, phrase)
    if phrase.has_clock or phrase.all_day or (phrase.every and not item.cue):
        return False
    if item.title.has("<ACTIVITY> <TRIP>") and not item.title.starts(_CHORE):
        return item.title.has("(<HOMEWORK>)$")
    return chore or item.cue == "note"


def _is_visit(item: Item, phrase: Phrase) -> bool:
    """下午3点去教务处交表 is somewhere to be."""
    return (
        phrase.has_clock and not phrase.before and item.title.starts("[去到]") and not item.words.has("<DUE>")
    )


def _is_undated_todo(scene: Scene, item: Item, chore: bool) -> bool:
    if item.cue == "note" or "next_class" in item.details or item.priority:
        return chore or item.cue == "note"
    if scene.cued or scene.last_action(AddTodo) or scene.says("^(<PLEASE>)?(<NOTE>|<ADD><A_NEW><TODO>里?)$"):
        return chore
    others = [clause for clause in scene.clauses if clause.shape not in item.words.shape]
    alone = all(is_plain(clause) and (clause.starts(_CHORE) or clause.times) for clause in others)
    intended = (
        item.words.has("^我?还?(要|得|需要) 有[个篇份]") or item.times or item.title.starts(_EVERYDAY_ERRAND)
    )
    return alone and chore and len(item.title) > 2 and bool(intended) and not item.words.has("想")


def _todo(scene: Scene, item: Item, phrase: Phrase | None) -> Reading:
    due = repeat = None
    course = references.course_within(item.title, scene.context)
    if lesson := item.details.get("next_class"):
        course = references.course_within(lesson, scene.context) or course
        if phrase is None or not phrase.has_day:
            if not (meeting := next_meeting(scene.context, course)):
                raise Unclear("day", wording.WHEN_IS_IT)
            due = meeting.start
    if phrase is None and not item.cue and scene.last_action(AddTodo):
        phrase = None if item.words.starts("我?还") else scene.day
    if phrase and due is None and _names_a_deadline(phrase):
        due, repeat = times.deadline(scene.on_same_day(phrase), scene.clock, item.name)
    if due and course and item.words.has("<DAY>上?课[前上时]"):
        lessons = scene.context.classes.meetings(due.date(), due.date())
        due = next((lesson.start for lesson in lessons if lesson.name == course), due)
    # 高数作业和英语作文 are two, but 牙膏和纸巾 are bought at once.
    titles = item.title.split("[、和跟] 还有")
    titles = titles if all(title.has(".(<HOMEWORK>)$") for title in titles) else [item.title]
    errand = item.title.starts("(去.{0,6}?|把.{1,10}?)?<ERRAND> 带") and not item.title.has(
        "(作业|论文|报告)$"
    )
    return doing(
        *(
            AddTodo(
                title=title.typed,
                due=due,
                repeat=repeat,
                minutes=minutes_in(phrase),
                priority=item.priority,
                splittable=False if "whole" in item.details else None,
                course=references.course_within(title, scene.context)
                or (course if len(titles) == 1 else None),
                errand=errand,
            )
            for title in titles
        )
    )


def _names_a_deadline(phrase: Phrase) -> bool:
    """回头 and 过几天 set none."""
    return bool(phrase.has_day or phrase.time or phrase.every or (phrase.doubt and phrase.before))


def _is_event(scene: Scene, item: Item, phrase: Phrase | None) -> bool:
    if item.cue == "event" or scene.answers:
        return True
    if phrase is None:
        return False
    if phrase.has_clock or phrase.all_day:
        known_class = references.find_courses(item.title.trimmed("上"), scene.context)
        return not known_class and not item.title.fits("上?课 睡觉? 起床? 醒 下课 早八")
    several_days = (
        phrase.last_day
        or phrase.length
        or len(phrase.days) > 1
        or any(d.weekend or d.holiday for d in phrase.days)
    )
    if several_days and not phrase.time:
        return item.cue == "note" or (item.title.has("<TRIP>") and not item.words.has("想"))
    return bool(phrase.has_day or phrase.time or phrase.every or phrase.doubt) and item.title.has(
        "<ACTIVITY> <TRIP>"
    )


def _event(scene: Scene, item: Item, phrase: Phrase | None) -> Reading:
    if phrase is None:
        raise Unclear("day", wording.WHEN_IS_IT)
    when = times.event(scene.on_same_day(phrase), scene.clock, item.name)
    tags = (tag for tag, pattern in _TAGS.items() if item.title.has(pattern))
    tag = None if item.title.has(_ONLY_ABOUT_A_TEST) else next(tags, None)
    return doing(
        AddEvent(
            title=item.name,
            start=when.start,
            end=None if when.default_length else when.end,
            all_day=when.all_day,
            repeat=when.repeat,
            fixed="movable" not in item.details,
            location=item.place,
            tag=tag,
            course=references.course_within(item.title, scene.context) if tag else None,
        )
    )


_Test = Callable[[Scene, Item, Phrase | None], bool]
_KINDS: list[tuple[_Test, Callable[[Scene, Item, Phrase | None], Reading]]] = [
    (_is_reminder, _reminder),
    (_is_course, _course),
    (_is_goal, _goal),
    (_is_todo, _todo),
    (_is_event, _event),
]


def _afterthought(scene: Scene) -> Reading:
    """After 周五3点面试, 记得带简历 is no second item."""
    return Aside(wording.LISTENING) if scene.tasks else None


RULES: list[Rule] = [
    ("(记得|别忘了|要|需要?|请)?[携自]?带(?![^,]*<TIME>)[^,]{1,20}", _afterthought),
    ("{rest}", _add),
]
