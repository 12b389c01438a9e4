"""New things. One description is read, and its kind follows from it.

Each kind's module has `applies`, which says whether the description is of that kind, and `add`.
"""

from jigu.language import times, wording
from jigu.language.items import Item, read_item
from jigu.language.scene import Aside, Reading, Rule, Scene, doing
from jigu.language.sentences.adding import courses, events, goals, reminders, todos
from jigu.language.times import Phrase, Unclear
from jigu.language.words import Words
from jigu.operations.dialogue import Task

_KINDS = [(kind.applies, kind.add) for kind in (reminders, courses, goals, todos, events)]

# Talk about the schedule, which no one would put on it.
_NO_SUBSTANCE = """
    (时间)?[改删加排记弄换调][一下个改了]* 给.*[加设改]个? <EVENT> <A_PLAN> 注意.? 配合 领取 归还 缴纳 填写
    办理 .{2,}[改挪删]一?下? 是.* .*的话 .*(不变|照旧|为准) 及时.* 按时.* 尽快
"""
_NO_REQUEST_TO_REMIND = """
    (怎么|[没不]有?|(?<!别忘)(?<!到点)了)提醒 提醒我?[了过的](?!解|<AMOUNT>)
    (谢|多亏|幸好|还好)[^,]{0,4}提醒 <PERSON>[^,]{0,4}<TIME>?[^,]{0,2}(提醒|叫|喊|催)我(?!.*提醒我)
"""
_ONLY_A_WISH = "也想 可惜 做不到 起不来 没[钱空时] 懒 坚持不"
_FOR_JIGU_TO_DO = "(^|,)(<TIME>)?(帮|替)我"
_LONGEST_UNCUED_TITLE = 24


def _add(scene: Scene, rest: Words) -> Reading:
    item = read_item(scene.words)
    if item is None or scene.words.has(",(<SORRY>)$") or not _is_meant(scene, item):
        return None
    if not item.title and not (item.cue == "reminder" and item.times):
        return _untitled(scene, item)
    phrase = scene.when(item.times)
    add = next((add for applies, add in _KINDS if applies(scene, item, phrase)), None)
    if add is None:
        return None
    try:
        reading: Reading = add(scene, item, phrase)
        for later in item.again:
            more = add(scene, item, times.merge(*item.times, later))
            if isinstance(reading, Task) and isinstance(more, Task) and more.actions:
                reading = doing(*reading.actions, *more.actions)
    except Unclear as unclear:
        question = wording.ABOUT_TITLE.format(title=item.name, question=unclear.question)
        return scene.asking(question if item.name else unclear.question, unclear.need)
    scene.cued |= item.cue in ("note", "todo")
    if phrase and phrase.days and not (item.is_due or phrase.every or phrase.doubt or phrase.after):
        scene.day = Phrase(text=times.days(phrase, scene.clock)[0].isoformat(), days=phrase.days)
    return reading


def _is_meant(scene: Scene, item: Item) -> bool:
    if any(phrase.is_past for phrase in item.times):
        return False
    if item.cue in ("reminder", "todo") or scene.answers:
        return not item.words.has(_NO_REQUEST_TO_REMIND)
    if item.title.fits(_NO_SUBSTANCE) or item.title.has("<ORDER>"):
        return False
    if scene.notice:
        return item.is_due or item.title.has("<ACTIVITY> <TRIP>") or not item.title
    return (
        item.cue in ("event", "course") or (item.cue == "note" and not item.reports) or _is_own(scene, item)
    )


def _is_own(scene: Scene, item: Item) -> bool:
    """Without a cue such as 记一下, only a plain statement about the user's own future adds anything."""
    if (
        not item.plain
        or len(item.title) > _LONGEST_UNCUED_TITLE
        or (not item.cue and item.words.has(_FOR_JIGU_TO_DO))
    ):
        return False
    if item.words.has("想") and scene.says(_ONLY_A_WISH):
        return False
    dated = any(phrase.has_day or phrase.every for phrase in item.times)
    if not dated and any(phrase.is_past for clause in scene.clauses for phrase in clause.times):
        return False
    about_a_friend = item.words.has("<PERSON>") and not item.words.has("[和跟陪约找见给]")
    gossip = scene.aloof or (about_a_friend and scene.says("^[他她]"))
    return not gossip or item.words.has("^(<TIME>)?我(?!们|的?<PERSON>)")


def _untitled(scene: Scene, item: Item) -> Reading:
    if item.cue is None:
        return None
    if len(scene.clauses) == len(item.words.split(",")):
        return scene.asking(wording.WHAT_TO_NOTE, "title")
    if item.times:
        return None
    scene.cued = True
    return Aside(wording.LISTENING)


def _afterthought(scene: Scene) -> Reading:
    """After 周五3点面试, 记得带简历 is no second item."""
    return Aside(wording.LISTENING) if scene.tasks else None


RULES: list[Rule] = [
    (
        "(记得|别忘了|要|得|需要?|请)?([携自]?带|穿|早点|提前到)(?![^,]*(<DAY>|<CLOCK>))[^,]{0,20}",
        _afterthought,
    ),
    ("{rest}", _add),
]
