"""Cuts a message into clauses, and takes off what is only noise."""

import re

from jigu.language.normalise import normalise
from jigu.language.vocabulary.spellings import SPELLINGS
from jigu.language.words import Words

_NOISES = {
    "WeChat's faces, such as [抱拳]": r"\[[一-鿿]{1,4}]",
    "mentions": "@(?:全体成员|所有人|all|叽咕)",
    "a list's numbers": r"(?:^|(?<=[\s:;。,]))\(?[1-9][.、)](?![0-9])|[①-⑩]",
    "emoji but ticks": r"[\U0001f000-\U0001faff\u2600-\u2704\u2706-\u2712\u2714-\u27bf\ufe0f\u200b-\u200d]",
    # A line break in their place keeps the times on either side apart.
    "the pause before 以后": "[ ,](?=以后)",
    "the pause in 排一下明天 明天上午别排": r"(?<=[^\s,]{2}(?P<day>[一-鿿]{2}))[ ,](?=.?(?P=day))",
    "the pause after 就这周": "(?<=[就只][这下]周)[ ,]",
    "the pause in 排一下明天，上午有事": r"(?<=[排划下][今明后][天日])[ ,](?=[早上中下晚][上午][^\d\s,]{2})",
}
_NOISE = re.compile("|".join(_NOISES.values()))
_BREAK = r"""
    [,。;!\n\r…~【】]+ \.{2,9} (?<=\?)(?!\?) (?<!地点|教室|考场|会场|场地)(?<![a-z]): (?<![!-~])\s+(?![a-z<])
    (?<=[!-~])\s+(?![!-~]|<HOMEWORK>|(?<=schedule.)<DAY>) (?<=<TIME>)\s+
    (?<=..)(?=然后|另外|顺便|顺手把|对了|再帮我|还有<TIME>|记得带|还有就是|过时不候|(?<![请烦])你([帮给]我|把))
    (?<=[^,\s]{2})(?=(再|并且?)(<PLAN>|看看|看一?下)(<TIME>|$)) (?<=..)[啊呀呃嗯](?=[^?]{2})
    (?<=..<DAY>交)(?=[^,]{2,10}<DAY>交$) (?<=..了)(?=[^,\s了]{1,8}[也都][^,\s了]{1,3}了)
    (?<=..了)(?=重新?来|从头|<DAY>的?[^,]{0,4}(<NO_CLASS>|取消)) (?<=不对|错了)(?=是|应该|改|<TIME>)
    (?<=[完好交拿取买定消]了)(?=[^,\s]{3,12}了|<TIME>|<PLEASE>|把)
    (?<=...[吧嘛])(?<![酒网贴书水干].)(?=[我你他她]..) (?<=[删掉消]吧)(?=..)
    (?<=...了)(?=你?<PLEASE>|你(删|改|记|取消))
"""
# Where a second reading cuts as well, when the first has found nothing to do. Dictation has no commas.
_FINER_BREAK = """
    (?<=<TIME>吧)(?=...) (?<=找了[个份]..)(?=<TIME>)
    (?<=..[了的吧嘛哈])(?=[我你他她就]..|因为|老师|其他|以后|这次|改[到成]|<ROUGHLY>.{0,4}<AMOUNT>)
    (?<=..)(?<![帮给替跟和找让叫请醒约诉])(?=我(也|都|还|就|估计|觉得|感觉|怕|大概|得|想|不|没|<PERSON>))
    (?<=..)(?=你(给我|帮我)?(删|改|记|取消|勾|加|安排|排)|请(所有|各位|全体|大家)|逾期|就<DAY>这)
    (?<=[^,]{2}[交止写做])(?=<MOVE_TO><TIME>|<ROUGHLY>.{0,4}<AMOUNT>)
    (?<=记一下)(?=...) (?<=改一下)(?=...) (?<=事儿|件事|个事)就是
"""
_NEXT_IN_LIST = "、(?=<WORK>|<ERRAND>|<TIME>)"
# In run-on speech a second time begins a new clause, unless a word ties it to the first.
_NEXT_TIME = "<CLOCK> <DAY>(?=[^的]{0,2}(<HAND_IN>|[要得有去还考]))"
_TIED = (
    "<DAY>.{0,2}有 .*([到成在为至补按上的是从于和跟改比买订抢去赶]|那一?周|提醒我|叫我|[当那同]一?天|<DUE>)"
)
_PARTICLE_THAT_ASKS_NOTHING = "<PARTICLE>(?<![吧嘛]) [吧嘛](?<![课假消了是对空].)(?<![酒网贴书水]吧)(?<!干嘛)"
# In 提醒我问老师几点交 the question is the thing to be done.
_TO_FIND_OUT = "(提醒我|记一下|记得).{0,3}(问|看|查|确认|想)"
_SOFTENED_ORDER = "(把|帮我|那就|还是|删).*吧$ (把|[帮给]我).*嘛$"


def clauses_of(message: str, *, finely: bool = False) -> list[Words]:
    """A question ends in "?", however it was marked."""
    plain = normalise(message)
    cells = list(message)
    for noise in _NOISE.finditer(plain):
        cells[noise.start() : noise.end()] = "\n" * len(noise[0])
    words = Words.of("".join(cells))
    for word, variants in SPELLINGS.items():
        words = words.respelt(variants, word)
    stretches = words.split(_BREAK + _FINER_BREAK if finely else _BREAK)
    # 买牙膏、取快递 are two requests, but 删掉买牙膏、取快递 is one.
    stretches = [
        part for s in stretches for part in ([s] if s.has("<DELETE> 都") else s.split(_NEXT_IN_LIST))
    ]
    return [clause for stretch in stretches for part in _run_on(stretch) if (clause := _tidied(part))]


def _run_on(stretch: Words) -> list[Words]:
    parts, start, timed = [], 0, None
    for position, cell in enumerate(stretch.cells):
        if isinstance(cell, str) or not (cell.has_day or cell.has_clock or cell.has_repeat):
            continue
        follows = timed is not None and position - timed > 1 and position + 1 < len(stretch)
        if follows and stretch[position:][:8].starts(_NEXT_TIME) and not stretch[:position][-8:].fits(_TIED):
            parts.append(stretch[start:position])
            start = position
        # The 这周 of 这周的作业周五交 only names the homework.
        timed = None if stretch[position + 1 :][:9].starts("的.{0,4}<HOMEWORK>") else position
    return [*parts, stretch[start:]]


def _tidied(clause: Words) -> Words:
    clause = clause.trimmed("<OPENER>").without("<HEARD_FROM>").trimmed("<OPENER>")
    # 不去了不去了.
    half = clause[: len(clause) // 2]
    clause = half if len(half) > 1 and not half.times and clause.shape == half.shape * 2 else clause
    order = clause.trimmed("<POLITELY>")
    if len(order) < len(clause):
        return order.trimmed("<OPENER>", "<PARTICLE> <QUESTION_END>")
    body = clause.trimmed(tail=_PARTICLE_THAT_ASKS_NOTHING)
    stem = body.trimmed(tail="<QUESTION_END> <PARTICLE>") if body.has("(<QUESTION_END>)$") else body
    asks = stem.has("<QUESTION_WORD>") and not stem.has(_TO_FIND_OUT)
    imperative = body.has(_SOFTENED_ORDER)
    if stem and (asks or len(stem) < len(body)) and not imperative:
        return stem.trimmed(tail="<PARTICLE>").marked("?", body[len(stem) :].typed)
    return stem.trimmed(tail="<PARTICLE>")
