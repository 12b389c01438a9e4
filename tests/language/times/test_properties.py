from contextlib import suppress
from datetime import datetime, time, timedelta
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from jigu.data.records.school import Term
from jigu.language import times
from jigu.language.times import TimeContext, Unclear, merge, scan, without
from jigu.language.times.words import WORDS
from jigu.timetable import monday_of

DIGITS = "零一二三四五六七八九"
WIDE = str.maketrans("0123456789:点周时礼个后号", "０１２３４５６７８９：點週時禮個後號")
NOWS = st.datetimes(datetime(2026, 1, 1), datetime(2040, 1, 1))


def chinese(number):
    tens, ones = divmod(number, 10)
    return (DIGITS[tens] * (tens > 1) + "十") * (tens > 0) + DIGITS[ones] * (ones > 0 or number == 0)


def context_at(now):
    return TimeContext(now, Term(start=monday_of(now.date()) - timedelta(weeks=2), weeks=18))


def ways_to_say_day(day, context):
    name, ahead = "一二三四五六日"[day.weekday()], (day - context.today).days
    weeks = (monday_of(day) - monday_of(context.today)).days // 7
    ways = [
        f"{day.year}年{day.month}月{day.day}日",
        f"{day} ",
        f"{day.month}月{day.day}号",
        f"{chinese(day.month)}月{chinese(day.day)}日",
        f"{day.month}/{day.day} ",
        f"{day.month}.{day.day}号",
        f"{day.month}月{day.day}日（周{name}）",
        f"第{weeks + 3}周周{name}",
        f"第{chinese(weeks + 3)}周的星期{name}",
        f"{ahead}天后",
    ]
    if weeks <= 2:
        ways += [("下" * weeks or "这") + word + name for word in ("周", "个礼拜", "星期")]
    if ahead < 7:
        ways += [f"周{name}", f"礼拜{name}"]
    if ahead < 28:
        ways.append(f"{day.day}号")
    if ahead + context.before_dawn <= 3:
        ways.append(["明天", "后天", "大后天"][ahead + context.before_dawn - 1])
    return ways


def ways_to_say_clock(hour, minute):
    part = next(
        name
        for name, end in [("凌晨", 6), ("上午", 12), ("中午", 13), ("下午", 18), ("晚上", 24)]
        if hour < end
    )
    small = hour % 12 or 12
    spoken = {0: "", 15: "一刻", 30: "半"}.get(minute, "零" * (minute < 10) + chinese(minute))
    ways = [
        f"{hour:02}:{minute:02}",
        f"{part}{small}:{minute:02}",
        f"{part}{small}点{minute}分",
        f"{part}{chinese(small).replace('二', '两') if small == 2 else chinese(small)}点{spoken}",
        f"{small}:{minute:02}{'am' if hour < 12 else 'pm'}",
    ]
    if hour > 12:
        ways += [f"{hour}时{minute}分", f"{chinese(hour)}点{spoken}"]
    return ways


@settings(derandomize=True, deadline=None, max_examples=600)
@given(NOWS, st.integers(1, 100) | st.integers(1, 9), st.integers(0, 23), st.integers(0, 59), st.data())
def test_any_moment_written_any_way_reads_back(now, ahead, hour, minute, data):
    context, day = context_at(now), now.date() + timedelta(ahead)
    text = data.draw(st.sampled_from(ways_to_say_day(day, context))) + data.draw(
        st.sampled_from(["", " ", "的"])
    )
    text += data.draw(st.sampled_from(ways_to_say_clock(hour, minute)))
    sentence = f"提醒我{text.translate(WIDE) if data.draw(st.booleans()) else text}取快递"
    [phrase] = scan(sentence)
    assert without(sentence, [phrase]) == "提醒我取快递"
    assert times.moment(phrase, context) == (datetime.combine(day, time(hour, minute)), None)


@settings(derandomize=True, deadline=None)
@given(NOWS, st.integers(0, 48), st.integers(1, 59), st.sampled_from([str, chinese]))
def test_any_delay_reads_back(now, hours, minutes, spell):
    text = f"{spell(hours)}个小时" * (hours > 0) + f"{spell(minutes)}分钟后"
    wanted = now.replace(second=0, microsecond=0) + timedelta(hours=hours, minutes=minutes)
    assert times.moment(times.read(text), context_at(now)).at == wanted


SCRAPS = """
0 1 2 3 7 12 15 24 30 31 99 2027 2099 9999 一 二 两 三 五 十
二十 百 零 半 点 点半 3点 12点 分 时 刻 : . / 号 日 月 年 周 周三
周日 周末 下 上 这 个 第 节 第3节 每 每周 每月 每年 隔 单周 双周 次 天 三天 小时
分钟 工作日 初 闰 腊月 正月 月底 中秋 除夕 冬至 假期 母亲节 推迟 提前 过 未来 差 不对 am pm
到 到 和 从 开始 前 后 明天 晚上 15号 11月 第8周 第二天 倒数 最后一个
""".split()  # noqa: SIM905
SOUP = st.lists(
    st.sampled_from(SCRAPS) | st.sampled_from(SCRAPS) | st.sampled_from(sorted(WORDS)), max_size=8
)


def resolve_every_way(phrase, context):
    old = context.now + timedelta(days=2)
    for resolve in (times.moment, times.deadline, times.event):
        with suppress(Unclear):
            found = resolve(phrase, context)
            all_day = resolve is times.event and found.all_day
            assert found[0] > context.now or (all_day and found.start.date() == context.today)
            assert resolve is not times.event or found.start < found.end
            assert not found.repeat or found.repeat.falls_on(found[0].date(), found[0].date())
    for resolve in (times.days, times.hours, times.routine_clock, times.course_slot, times.term_weeks):
        with suppress(Unclear):
            resolve(phrase, context)
    for resolve in (
        times.length,
        times.frequency,
        times.shift,
        lambda phrase: times.days(phrase, context, backward=True),
        lambda phrase: times.change(phrase, old, context),
        lambda phrase: times.change_deadline(phrase, old, context),
        lambda phrase: times.change_event(phrase, old, old + timedelta(hours=1), context),
    ):
        with suppress(Unclear):
            resolve(phrase)


@settings(derandomize=True, deadline=None, max_examples=600)
@given(SOUP.map("".join) | st.text(), NOWS)
def test_no_text_raises_anything_but_a_question(text, now):
    phrases = scan(text)
    assert all(phrase.text == text[phrase.start : phrase.end] != "" for phrase in phrases)
    assert all(first.end <= second.start for first, second in pairwise(phrases))
    for phrase in [*phrases, merge(*phrases)] if phrases else []:
        resolve_every_way(phrase, context_at(now))
