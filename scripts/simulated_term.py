"""A student's term with the real bot, on a virtual clock, with restarts, shut windows and faults.

The rates of trouble are guesses, meant to be harsher than life. All is judged from the phone's side.
"""

import heapq
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import timedelta
from functools import partial
from itertools import count
from pathlib import Path
from unittest.mock import patch

from bots.wechat import sending
from bots.wechat.process import SWEEP_SECONDS
from jigu.data.records import Reminder, Todo
from tests.support.student import Student
from tests.support.wechat_rig import Rig, pass_first_steps, save_login

Tally = dict[str, int]

HOUR, DAY = 3600, 24 * 3600
ON_TIME_SECONDS = 30
# Between the moments at which something happens, sweeps that would find nothing are left out.
IDLE_SWEEP_SECONDS = HOUR
# The chance of each on any one day.
SILENT_STUDENT, DOWNTIME, KILL, EXPIRY = 0.12, 0.15, 0.3, 0.02
SHORT_WINDOW, SMALL_ALLOWANCE, SILENT_DROPS, EACH_FAULT = 0.25, 0.1, 0.03, 0.3
# And for any one message.
DUPLICATE = 0.1
# Letters, for the rules would read digits as a room, a train or a time.
_TAG = re.compile("q[a-j]+z")
_LETTERS = str.maketrans("0123456789", "abcdefghij")


class Killed(BaseException):
    pass


class SimulatedTerm:
    def __init__(self, home: Path, seed: int, *, second_route: bool) -> None:
        self._rig = Rig(home, "2026-09-07T00:00", second_route=second_route)
        self._server, self._chance = self._rig.server, random.Random(seed)
        self._agenda: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()
        self._off_until, self._dies_after_next_send, self._needs_scan = 0.0, False, False
        # Each message carries a tag of its own, which its record, its receipt and its reminder repeat.
        self._tags: list[str] = []
        self._due: dict[str, float] = {}
        self._restarts = 0
        self.tally: Tally = {}

    def live(self, weeks: int) -> Iterator[None]:
        """Yields after each week."""
        with self._rig as rig:
            with Student(rig.home) as student:
                student.enrol()
            pass_first_steps(rig.store)
            start = rig.seconds
            for day in range(weeks * 7):
                self._plan_day(start + day * DAY)
                self._run_until(start + (day + 1) * DAY)
                if day % 7 == 6:
                    yield
            # A calm end, in which all that is held has a reply to come with.
            self._at(rig.seconds, partial(self._set_service, 24 * HOUR, 10, False))
            self._at(rig.seconds + 3 * DAY, partial(self._say, "待办"))
            self._run_until(rig.seconds + 4 * DAY)
            self.tally = self._counted()

    def _plan_day(self, midnight: float) -> None:
        chance = self._chance

        def on_some_days(share: float, action: Callable[[], object]) -> None:
            if chance.random() < share:
                self._at(midnight + chance.uniform(0, DAY), action)

        window = (11 if chance.random() < SHORT_WINDOW else 24) * HOUR
        allowance = 5 if chance.random() < SMALL_ALLOWANCE else 10
        self._at(midnight, partial(self._set_service, window, allowance, chance.random() < SILENT_DROPS))
        self._at(midnight, self._finish_overdue)
        for _ in range(0 if chance.random() < SILENT_STUDENT else chance.randint(2, 6)):
            self._at(midnight + chance.uniform(8, 23) * HOUR, self._write)
        on_some_days(1, self._restart)
        on_some_days(DOWNTIME, partial(self._switch_off, chance.uniform(0.1, 4) * HOUR))
        on_some_days(KILL, partial(setattr, self, "_dies_after_next_send", True))
        on_some_days(EXPIRY, self._expire)
        for fault in ("502", "no answer", "hang up"):
            on_some_days(EACH_FAULT, partial(self._server.faults["sendmessage"].append, fault))
        on_some_days(EACH_FAULT, partial(self._server.faults["getupdates"].append, "502"))
        for offset in range(0, DAY, IDLE_SWEEP_SECONDS):
            self._at(midnight + offset)

    def _at(self, seconds: float, action: Callable[[], object] = lambda: None) -> None:
        heapq.heappush(self._agenda, (seconds, next(self._order), action))

    def _run_until(self, end: float) -> None:
        rig = self._rig
        while self._agenda and self._agenda[0][0] < end:
            seconds, _, action = heapq.heappop(self._agenda)
            rig.seconds = max(rig.seconds, seconds)
            action()
            if rig.seconds < self._off_until:
                continue
            if self._dies_after_next_send:
                with suppress(Killed), patch.object(sending, "record_sent", self._die):
                    rig.settle()
                if not self._dies_after_next_send:
                    self._restart()
            rig.settle()

    def _die(self, *_: object) -> None:
        self._dies_after_next_send = False
        raise Killed

    def _restart(self) -> None:
        self._restarts += 1
        self._rig.restart()

    def _switch_off(self, seconds: float) -> None:
        self._off_until = max(self._off_until, self._rig.seconds + seconds)
        self._at(self._off_until, self._restart)

    def _set_service(self, window: int, allowance: int, drops: bool) -> None:
        self._server.window, self._server.allowance, self._server.drops = window, allowance, drops

    def _expire(self) -> None:
        self._server.token, self._needs_scan = "bound elsewhere", True

    def _finish_overdue(self) -> None:
        for todo in self._rig.store.in_force(Todo):
            if todo.due and todo.due < self._rig.now:
                self._rig.do("finish_todo", id=todo.id)

    def _write(self) -> None:
        chance, tag = self._chance, f"q{len(self._tags)}z".translate(_LETTERS)
        self._tags.append(tag)
        if chance.random() < 0.25:
            self._say(f"{chance.randint(2, 6)}天后交报告{tag}")
            return
        minutes = chance.choice(
            (chance.randint(10, 180), chance.randint(180, 900), chance.randint(900, 2400))
        )
        due = self._rig.now + timedelta(minutes=minutes)
        self._due[tag] = due.replace(tzinfo=self._rig.settings.zone).timestamp()
        self._at(self._due[tag] + chance.uniform(0, SWEEP_SECONDS))
        self._say(f"{due.month}月{due.day}日 {due:%H:%M} 提醒我取快递{tag}")

    def _say(self, text: str) -> None:
        if self._needs_scan:
            save_login(self._rig.home, self._server)
            self._needs_scan = False
        message = self._server.say(text)
        # A poll that failed is made again within seconds.
        self._at(self._rig.seconds + 2)
        if self._chance.random() < DUPLICATE:
            self._server.hand_out(message | self._chance.choice(({}, {"message_id": next(self._order)})))

    def _counted(self) -> Tally:
        lines = [
            (bubble.at, line)
            for bubble in (*self._server.shown, *self._server.relayed)
            for line in bubble.text.split("\n")
        ]
        rings: dict[str, list[float]] = {tag: [] for tag in self._due}
        for at, line in lines:
            for tag in _TAG.findall(line) if line.startswith("🔔 提醒：") else ():
                rings[tag].append(at)
        store = self._rig.store
        records: list[Todo | Reminder] = [*store.find(Todo), *store.find(Reminder)]
        effects = Counter(tag for record in records for tag in _TAG.findall(record.title))
        receipts = Counter(tag for _, line in lines if "已记下" in line for tag in _TAG.findall(line))
        delays = [min(times) - self._due[tag] for tag, times in rings.items() if times]
        return {
            "restarts": self._restarts,
            "messages": len(self._tags),
            "messages lost": sum(effects[tag] == 0 for tag in self._tags),
            "messages doubled": sum(effects[tag] > 1 for tag in self._tags),
            "replies shown twice": sum(receipts[tag] > 1 for tag in self._tags),
            "replies never shown": sum(receipts[tag] == 0 for tag in self._tags),
            "replies that the service dropped silently": sum(
                "已记下" in text for text in self._server.dropped
            ),
            "reminders": len(rings),
            "reminders lost": len(rings) - len(delays),
            "reminders doubled": sum(len(times) > 1 for times in rings.values()),
            "reminders within 30 s": sum(0 <= delay <= ON_TIME_SECONDS for delay in delays),
        }
