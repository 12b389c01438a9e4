"""ChatAgent: words the reply around the receipts."""

from collections.abc import Sequence

from jigu.operations.dialogue import Task
from jigu.operations.turn import Outcome
from jigu.views.reply import compose


class ChatAgent:
    def reply(self, tasks: Sequence[Task], outcome: Outcome) -> str:
        return compose(outcome, [task.say for task in tasks if task.say])
