"""ChatAgent: words the reply around the receipts. It has the conversation, and no tool that writes."""

from collections.abc import Sequence

from jigu.agents import wording
from jigu.agents.claims import sounds_like_a_claim, without_ticks
from jigu.agents.heard import Heard
from jigu.agents.model.answers import Json, to_json
from jigu.agents.model.models import Models
from jigu.agents.tasks import awaits_model
from jigu.operations.dialogue import Task
from jigu.operations.turn import Outcome
from jigu.views.reply import compose

_LONGEST_REPORT = 1500
_LONGEST_WORDS = 1500


class ChatAgent:
    def __init__(self, models: Models, heard: Heard) -> None:
        self._models, self._heard = models, heard

    def reply(self, tasks: Sequence[Task], outcome: Outcome) -> str:
        models, said = self._models, [task.say for task in tasks if task.say]
        wants_words = any(map(awaits_model, tasks)) and models.can_talk
        if not (wants_words or models.trouble):
            return compose(outcome, said)
        # What code has to say of work that was asked for: why it, or a part of it, was not done.
        shortfalls = [task.say for task in tasks if task.say and task.kind != "chat"]
        words = self._words(outcome, shortfalls) if wants_words and not outcome.question else ""
        is_claim = sounds_like_a_claim(words)
        if words and not (is_claim and shortfalls):
            said = [without_ticks(words), *shortfalls]
        if models.trouble and not any(str(models.trouble) in text for text in said):
            said.append(str(models.trouble))
        is_silent = not (words or outcome.results or outcome.question)
        if not outcome.changes and (is_claim or is_silent or shortfalls or models.trouble):
            said.append(wording.NOTHING_CHANGED)
        return compose(outcome, said)

    def _words(self, outcome: Outcome, shortfalls: list[str]) -> str:
        from jigu.agents.model.loop import Loop
        from jigu.agents.summary import Memory
        from jigu.agents.tools.base import by_name, clipped
        from jigu.agents.tools.lookups import relevant_facts, search_tool

        message, context = self._heard.message, self._heard.context
        memory = Memory(context.store)
        has_report = outcome.changes or outcome.results or shortfalls
        report = without_ticks(compose(outcome, shortfalls)) if has_report else ""
        request: Json = {
            **memory.for_prompt(memory.unfolded),
            "facts about the user": relevant_facts(message, context),
            "now": self._heard.clock,
            "message": message,
            "changed this turn": "what the report says" if outcome.changes else "nothing",
            "report": clipped(report, _LONGEST_REPORT),
        }
        loop = Loop(self._models, "chat", by_name(search_tool(context)))
        ending = loop.run(to_json({name: value for name, value in request.items() if value}))
        if ending.failure and ending.failure.cause == "moderated":
            memory.withhold()
        return clipped(ending.text, _LONGEST_WORDS)
