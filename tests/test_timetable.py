from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jigu.timetable import DAY, Block, DayTable, Span, WeekGrid, free_spans, part_on

MATHS = Block(480, 580, "高等数学", "course")
TALK = Block(540, 600, "讲座", "event", fixed=False)

blocks = st.builds(
    lambda ends, kind: Block(min(ends), max(ends), "x", kind),
    st.sets(st.integers(0, DAY), min_size=2, max_size=2),
    st.sampled_from(["course", "meal", "todo"]),
)


def test_a_day_has_a_slot_for_each_minute_with_its_content():
    table = DayTable([TALK, MATHS])
    assert len(table.slots) == 1440
    assert [table.slots[minute] for minute in (479, 480, 540, 580, 600)] == [
        (),
        (MATHS,),
        (MATHS, TALK),
        (TALK,),
        (),
    ]
    assert [table.is_fixed(minute) for minute in (479, 540, 590)] == [False, True, False]


def test_a_clash_loses_neither_side_and_touching_is_no_clash():
    after = Block(600, 660, "班会", "event")
    assert DayTable([MATHS, TALK, after, Block(500, 520, "早饭", "meal")]).clashes() == [(MATHS, TALK)]


def test_a_block_lies_within_one_day():
    with pytest.raises(ValueError, match="within one day"):
        Block(1400, 1500, "夜车", "event")


def test_what_crosses_midnight_is_cut_there():
    start, end = datetime(2026, 10, 14, 23), datetime(2026, 10, 15, 1)
    assert [part_on(date(2026, 10, day), start, end) for day in (13, 14, 15)] == [None, (1380, 1440), (0, 60)]


def test_a_margin_reaches_across_midnight():
    days = [DayTable([Block(1380, 1435, "电影", "event")]), DayTable()]
    assert free_spans(days, {"event": 10}) == [Span(0, 1370), Span(1445, 2880)]


@given(st.lists(st.lists(blocks, max_size=5), min_size=1, max_size=3), st.integers(0, 30))
def test_free_spans_are_exactly_the_minutes_clear_of_every_block_and_margin(days, margin):
    busy = set()
    for number, day in enumerate(days):
        for block in day:
            reach = margin if block.kind == "course" else 0
            busy.update(range(number * DAY + block.start - reach, number * DAY + block.end + reach))
    spans = free_spans([DayTable(day) for day in days], {"course": margin})
    assert [minute for span in spans for minute in range(*span)] == sorted(set(range(len(days) * DAY)) - busy)
    assert all(span.start // DAY == (span.end - 1) // DAY for span in spans)


def test_the_week_is_seven_day_tables():
    grid = WeekGrid([(0, MATHS), (2, MATHS), (6, TALK)])
    assert [len(day.blocks) for day in grid.days] == [1, 0, 1, 0, 0, 0, 1]
    assert grid.rows() == [MATHS.span, TALK.span]
