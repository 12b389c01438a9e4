"""Any run of operations, followed by as many undos, restores the records exactly."""

from datetime import date, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule

from jigu import JiguError
from tests.support.student import Student

days = st.integers(0, 6).map(lambda offset: date(2026, 10, 14) + timedelta(offset))
moments = st.integers(0, 7 * 24).map(lambda hours: datetime(2026, 10, 14, 11) + timedelta(hours=hours))
titles = st.sampled_from(["论文", "组会", "跑步"])
ids = st.integers(1, 2)
lengths = st.sampled_from([20, 60, 87, 200])
repeats = st.sampled_from([None, {"unit": "week"}, {"unit": "day", "every": 3}])
courses = st.sampled_from(["高等数学", "数据结构"])

ARGUMENTS = {
    "add_todo": {"title": titles, "due": moments, "minutes": lengths, "repeat": repeats},
    "change_todo": {"id": ids, "title": titles, "minutes": lengths},
    "finish_todo": {"id": ids},
    "delete_todo": {"id": ids},
    "add_event": {"title": titles, "start": moments, "repeat": repeats},
    "change_event": {"id": ids, "start": moments, "on": st.none() | days},
    "skip_event": {"id": ids, "on": days},
    "delete_event": {"id": ids},
    "add_goal": {"title": titles},
    "delete_goal": {"id": ids},
    "add_reminder": {"title": titles, "at": moments},
    "add_fact": {"text": titles, "subject": st.just("爱好")},
    "set_routine": {"max_work_minutes": lengths},
    "set_week": {"week": st.integers(1, 20)},
    "change_bell": {"period": ids, "start": st.just("09:00")},
    "delete_course": {"course": courses},
    "cancel_class": {"course": courses, "day": days},
    "add_class": {"course": courses, "start": moments},
    "add_day_off": {"first": days},
    "add_make_up_day": {"day": days, "follows": days},
    "restore_classes": {"first": days},
    "limit_day": {"first": days, "max_work_minutes": lengths},
    "make_plan": {"first": st.just("2026-10-14"), "last": days, "replan": st.booleans()},
    "delete_plan": {"first": days},
}
lines = st.one_of(st.fixed_dictionaries({"op": st.just(op), **given}) for op, given in ARGUMENTS.items())


class Undoing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.student = Student(Path(self.folder.name))
        self.student.enrol()
        self.student.do("add_todo", title="实验报告", due="2026-10-17T12:00", minutes=150)
        self.student.do("add_event", title="例会", start="2026-10-15T19:00", repeat={"unit": "day"})
        self.student.do("make_plan", first="2026-10-14", last="2026-10-16")
        self.earlier = []

    def records(self):
        return self.student.store.database.rows("SELECT * FROM records ORDER BY kind, id")

    @rule(batch=st.lists(lines, min_size=1, max_size=3))
    def change(self, batch):
        before = self.records()
        try:
            changed = self.student.jigu.apply(batch).changed
        except JiguError:
            changed = False
        assert changed == (self.records() != before)
        if changed:
            self.earlier.append(before)

    @precondition(lambda self: self.earlier)
    @rule()
    def undo(self):
        self.student.do("undo")
        assert self.records() == self.earlier.pop()

    def teardown(self):
        try:
            while self.earlier:
                self.undo()
        finally:
            self.student.jigu.close()
            self.folder.cleanup()


TestUndoing = Undoing.TestCase
TestUndoing.settings = settings(max_examples=15, stateful_step_count=14)


def test_undo_with_nothing_left_says_so(student):
    student.do("undo")
    with pytest.raises(JiguError, match="没有可以撤销"):
        student.do("undo")
