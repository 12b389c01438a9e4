"""DataAgent and PlanAgent: each carries out one task, through operations."""

from jigu.data.database import StoreError
from jigu.errors import JiguError
from jigu.operations.dialogue import Task
from jigu.operations.turn import Refusal, Turn


class Decider:
    def work(self, task: Task, turn: Turn, step: int) -> None:
        try:
            turn.perform(task.actions, step=step, confirmed=task.confirmed)
        except StoreError:
            raise
        except JiguError as error:
            turn.results.append(Refusal(str(error)))


class DataAgent(Decider):
    """Records."""


class PlanAgent(Decider):
    """Plans."""
