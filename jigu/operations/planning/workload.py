"""How much of each todo has been worked, round by round."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import takewhile

from jigu.data.records import DayPlan, Todo, Work
from jigu.operations.context import Context


@dataclass(frozen=True)
class Round:
    """One deadline of a todo. Only a repeating todo has more than one."""

    todo: Todo
    due: datetime | None
    earliest: datetime | None

    @property
    def mark(self) -> date | None:
        """What its blocks hold as their `round`."""
        return self.due.date() if self.due and self.todo.repeat else None


class Workload:
    def __init__(self, context: Context) -> None:
        self._store, self._now = context.store, context.now
        self._shown_at: dict[date, datetime | None] = {}

    def current_round(self, todo: Todo) -> Round:
        return Round(todo, todo.current_due(self._now), todo.earliest)

    def rounds(self, todo: Todo, last: date) -> list[Round]:
        """The current round, and later ones due by `last`. Each opens when the one before is due."""
        rounds = [self.current_round(todo)]
        for due in list(takewhile(lambda due: due.date() <= last, todo.dues(self._now)))[1:]:
            rounds.append(Round(todo, due, rounds[-1].due))
        return rounds

    def blocks(self, round_: Round) -> list[Work]:
        blocks = self._store.owned_by(Work, round_.todo.ref)
        return [block for block in blocks if block.round == round_.mark or round_.mark is None]

    def worked(self, round_: Round) -> int:
        return sum(map(self.credit, self.blocks(round_)))

    def credit(self, block: Work) -> int:
        """The minutes that count as worked: as the user said, or else as far as a shown block has run."""
        if block.worked is not None:
            return block.worked
        if block.start >= self._now or not self.was_shown(block):
            return 0
        return (min(block.end, self._now) - block.start) // timedelta(minutes=1)

    def was_shown(self, block: Work) -> bool:
        if block.day not in self._shown_at:
            plans = self._store.find(DayPlan, block.day, block.day)
            self._shown_at[block.day] = plans[0].shown_at if plans else None
        shown_at = self._shown_at[block.day]
        return shown_at is not None and shown_at < block.end
