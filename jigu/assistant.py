"""One turn, from message to reply. This is the public Python API, and the one place that wires things."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime
from pathlib import Path
from typing import Any, Self

from jigu import wording
from jigu.data.records import Ref
from jigu.data.store import Store
from jigu.data.turns import LoggedTurn
from jigu.errors import JiguError
from jigu.operations.base import Action
from jigu.operations.catalogue import parse_action
from jigu.operations.context import Context
from jigu.operations.dialogue import Awaiting, Choice, Dialogue, Question, Routing, Task
from jigu.operations.forecasts import Forecaster
from jigu.operations.imports import PreviewImport, preview_of
from jigu.operations.invalid import refusing_invalid
from jigu.operations.turn import Outcome, Turn
from jigu.settings import Settings
from jigu.views.attachments import Attachment
from jigu.views.reply import compose


@dataclass(frozen=True)
class Reply:
    text: str
    # Whether the turn changed records or a saved plan.
    changed: bool = False
    awaiting: Awaiting | None = None
    model_calls: int = 0
    tokens: int = 0
    # The one item that it is about, if any. Pass it back as `about` when the user quotes this reply.
    about: Ref | None = None
    # A picture or file that goes with the text.
    attachment: Attachment | None = None


class Assistant:
    """One student's Jigu. Use it from one thread at a time; several may share a home."""

    def __init__(
        self, settings: Settings | Path | None = None, *, clock: Callable[[], datetime] | None = None
    ) -> None:
        """`settings` may be just the home folder. `clock` gives the naive wall time in the user's zone."""
        self.settings = settings if isinstance(settings, Settings) else Settings.load(settings)
        self._clock = clock or self.settings.now
        self._store = Store(self.settings.home)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.database.back_up_daily(self._clock().date())
        self._store.close()

    def chat(
        self,
        message: str,
        *,
        key: str | None = None,
        sent_at: datetime | None = None,
        about: Ref | None = None,
    ) -> Reply:
        """Answer one message.

        A `key` makes it safe to call again, after a crash too: the message takes effect once.
        明天 is read from `sent_at`, if the message waited. `about` is the item of a quoted reply.
        """
        message = message.encode("utf-8", "replace").decode()

        def route(context: Context, dialogue: Dialogue) -> Routing:
            from jigu.agents.router import RouterAgent

            if about:
                dialogue = dialogue.model_copy(update={"focus": about, "questions": ()})
            if _is_pasted_timetable(message):
                return self._offer_import(message.encode())
            return RouterAgent().route(message, replace(context, now=sent_at or context.now), dialogue)

        return self._converse(message, key, route)

    def receive_file(self, content: bytes, *, key: str | None = None) -> Reply:
        """Read a timetable file and show it. It is saved when the user says 确认."""
        return self._converse(wording.FILE_RECEIVED, key, lambda *_: self._offer_import(content))

    def apply(self, operations: Iterable[Mapping[str, Any]]) -> Reply:
        """Run operations, each as a line of `jigu apply`: all of them, or none and a JiguError."""
        outcome = self.perform([parse_action(line) for line in operations], "apply")
        return Reply(compose(outcome), changed=bool(outcome.changes))

    # What follows serves Jigu's own front doors, and may change.

    def context(self) -> Context:
        return Context(self._store, self._clock(), self.settings.zone, forecaster=self._forecaster)

    def perform(self, actions: Iterable[Action], label: str) -> Outcome:
        """Run typed actions as one command, all or none. `label` is what the log shows for it."""
        turn = Turn(self.context(), "command", label)
        turn.perform(actions)
        return turn.finish()

    def read_timetable(self, content: bytes, term_start: date | None = None) -> PreviewImport:
        from jigu.importers import NeedsTermStart, read_timetable

        context = self.context()
        try:
            return preview_of(read_timetable(content, zone=context.zone, term_start=term_start), term_start)
        except NeedsTermStart:
            if (term := context.classes.term_ahead(context.today)) is None:
                raise
            return preview_of(read_timetable(content, zone=context.zone, term_start=term.start))

    def _forecaster(self) -> Forecaster:
        from jigu.notices.weather import OpenMeteo

        return OpenMeteo(self._store, self.settings, self._clock())

    def _converse(
        self, message: str, key: str | None, route: Callable[[Context, Dialogue], Routing]
    ) -> Reply:
        from jigu.agents.chat import ChatAgent
        from jigu.agents.deciders import DataAgent, PlanAgent

        context = self.context()
        logged = self._store.turns.begin(context.now, "chat", message, key)
        turn = Turn(context, "chat", message, logged.id)
        if logged.reply is not None:
            return self._reply(logged.reply, turn)
        tasks = self._routed(logged, context, route).tasks
        committed = turn.committed_steps()
        deciders = {"data": DataAgent(), "plan": PlanAgent()}
        for step, task in enumerate(tasks):
            if task.kind in deciders and step not in committed:
                deciders[task.kind].work(task, turn, step)
            if task.question:
                turn.ask(task.question)
        text = ChatAgent().reply(tasks, turn.finish())
        self._store.turns.save_reply(logged.id, text)
        return self._reply(text, turn)

    def _routed(
        self, logged: LoggedTurn, context: Context, route: Callable[[Context, Dialogue], Routing]
    ) -> Routing:
        """The turn's tasks, saved before any runs, so that an interrupted turn resumes the same ones."""
        if logged.tasks is not None:
            return Routing.model_validate_json(logged.tasks)
        routing = route(context, self._store.recall(Dialogue))
        with self._store.transaction():
            self._store.turns.save_tasks(logged.id, routing.model_dump_json())
            self._store.remember(self._store.recall(Dialogue).after(routing))
        return routing

    def _reply(self, text: str, turn: Turn) -> Reply:
        question = self._store.recall(Dialogue).question
        return Reply(
            text, bool(turn.changes()), question.awaiting if question else None, about=turn.subject()
        )

    def _offer_import(self, content: bytes) -> Routing:
        try:
            preview = self.read_timetable(content)
            # A timetable that could not be saved is refused now, not after 确认.
            with refusing_invalid():
                preview.run(self.context())
        except JiguError as error:
            return Routing(tasks=(Task(kind="chat", say=str(error)),))
        save = Choice(label="", actions=(preview.timetable,))
        question = Question(text=wording.CONFIRM_IMPORT, awaiting="confirmation", choices=(save,))
        return Routing(tasks=(Task(kind="data", actions=(preview,), question=question),))


def _is_pasted_timetable(message: str) -> bool:
    if "\n" not in message:
        return False
    from jigu.importers import looks_like_timetable

    return looks_like_timetable(message)
