"""RouterAgent: a message becomes typed, self-contained tasks."""

from jigu.language.reader import read_command, read_message
from jigu.operations.context import Context
from jigu.operations.dialogue import Dialogue, Routing


class RouterAgent:
    def route(self, message: str, context: Context, dialogue: Dialogue) -> Routing:
        return read_command(message, context, dialogue) or read_message(message, context, dialogue).routing
