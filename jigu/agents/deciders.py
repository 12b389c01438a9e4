"""DataAgent and PlanAgent: each turns one task's words into actions. Neither sees any conversation."""

from jigu.agents import wording
from jigu.agents.claims import sounds_like_a_claim
from jigu.agents.heard import Heard
from jigu.agents.model.answers import Json, to_json
from jigu.agents.model.failure import ModelError
from jigu.agents.model.loop import Loop
from jigu.agents.model.models import Models
from jigu.agents.tools.base import MisuseError, Told, Tool, by_name, clipped
from jigu.agents.tools.draft import Draft
from jigu.agents.tools.lookups import journal_tool, relevant_facts
from jigu.agents.tools.schemas import actions_by_topic
from jigu.language.times import Unclear
from jigu.operations.base import Action, Query
from jigu.operations.dialogue import Question, Task

_MOST_ROUNDS = 6
_QUERIES_SHOWN = 3
_LONGEST_ECHO = 40
_GO_ON = Tool("go_on", "Call it beside your changes if more must follow.", lambda _: Told("go on"))


class Decider:
    ROLE: str

    def __init__(self, models: Models, heard: Heard) -> None:
        self._models, self._heard = models, heard

    def decide(self, task: Task, turn: int | None, earlier: list[Action]) -> list[Task]:
        """The task with its actions filled in, then one for each question. Nothing is saved yet."""
        draft, trouble = Draft(self._heard, turn, earlier), self._models.trouble
        tools = self._tools(task, draft)
        tools |= by_name(draft.asking_tool(), self._opening_tool(tools, draft), _GO_ON)
        loop = Loop(self._models, self.ROLE, tools, until=lambda: draft.is_begun, most_rounds=_MOST_ROUNDS)
        ending = loop.run(to_json(self._request(task) | {"now": self._heard.clock, "task": task.text}))
        misused = any(isinstance(fault, MisuseError) for fault in ending.faults)
        failure = ending.failure or (ModelError("confused") if misused else None)
        if failure and failure.cause == "confused" and ending.faults and not misused:
            # It insisted on what cannot be done, and the refusal says why better than the rules could.
            failure = None
        self._models.trouble = failure or trouble
        if any(isinstance(fault, Unclear) for fault in ending.faults):
            # Not in the time reader's own words, which would repeat the model's.
            draft.ask(Question(text=wording.WHEN))
        # What it looked up on the way to a change or a question was for itself.
        actions = tuple(draft.writes or ([] if draft.questions else draft.queries[-_QUERIES_SHOWN:]))
        said = [str(fault) for fault in ending.faults if not isinstance(fault, MisuseError | Unclear)]
        if failure:
            template = wording.PARTLY_DONE if draft.writes else wording.NOT_DONE
            said.append(template.format(request=clipped(" ".join(task.text.split()), _LONGEST_ECHO)))
        say = "\n".join(dict.fromkeys(said)) or None
        decided = task.model_copy(update={"text": "", "actions": actions, "say": say})
        request = self._to_complete(task) if len(draft.questions) == 1 and not draft.writes else ""
        asked = (question.model_copy(update={"request": request}) for question in draft.questions)
        return [decided, *(Task(kind=task.kind, question=question) for question in asked)]

    def _to_complete(self, task: Task) -> str:
        """What the answer to a question is read together with. It may hold no claim of a model's."""
        is_safe = task.text in self._heard.message or not sounds_like_a_claim(task.text)
        return " ".join(task.text.split()) if is_safe else ""

    def _opening_tool(self, tools: dict[str, Tool], draft: Draft) -> Tool:
        topics = self._other_topics()

        def open_topic(arguments: Json) -> Told:
            tools.update(draft.tools_for(topics[arguments["topic"]]))
            return Told("its tools are now offered")

        topic = {"topic": {"type": "string", "enum": list(topics)}}
        return Tool("open_topic", "Get another topic's tools.", open_topic, topic, ("topic",))

    def _request(self, task: Task) -> Json:
        return {}

    def _tools(self, task: Task, draft: Draft) -> dict[str, Tool]:
        raise NotImplementedError

    def _other_topics(self) -> dict[str, list[type[Action]]]:
        raise NotImplementedError


class DataAgent(Decider):
    """Records. Its history is the journal."""

    ROLE = "data"

    def _tools(self, task: Task, draft: Draft) -> dict[str, Tool]:
        actions = actions_by_topic().get(task.topic or "", [])
        return draft.tools_for(actions) | by_name(journal_tool(self._heard.context))

    def _other_topics(self) -> dict[str, list[type[Action]]]:
        return actions_by_topic()


class PlanAgent(Decider):
    """Plans. It states wishes and edits, and the planner places the minutes."""

    ROLE = "plan"

    def _request(self, task: Task) -> Json:
        facts = relevant_facts(task.text, self._heard.context)
        return {"facts about the user": facts} if facts else {}

    def _tools(self, task: Task, draft: Draft) -> dict[str, Tool]:
        topics = actions_by_topic()
        others = [action for topic in ("todos", "goals", "facts") for action in topics[topic]]
        actions = [*topics["plans"], *(action for action in others if issubclass(action, Query))]
        return draft.tools_for(actions)

    def _other_topics(self) -> dict[str, list[type[Action]]]:
        # It may adjust what a plan is made from (先保高数 is a priority), and neither add nor delete it.
        return {
            topic: [action for action in actions if action.op().startswith(("change_", "set_"))]
            for topic, actions in actions_by_topic().items()
            if topic in ("todos", "goals", "routine")
        }


def decider_for(task: Task) -> type[Decider]:
    return PlanAgent if task.kind == "plan" or task.topic == "plans" else DataAgent
