"""Reminders in the terminal, when no program is running to deliver them."""

from collections.abc import Iterator
from contextlib import contextmanager

from bots.wechat import wording
from bots.wechat.presence import running_door
from jigu.assistant import Assistant, Reply
from jigu.data.outbox import REMINDER, Outbox
from jigu.notices.delivery import mark_delivered, worded
from jigu.notices.reminders import post_reminders


@contextmanager
def fallen_due(assistant: Assistant) -> Iterator[str]:
    """The text of those that rang for nobody. They count as delivered once the block has shown it."""
    context = assistant.context()
    if running_door(assistant.settings.home):
        yield ""
        return
    post_reminders(context)
    owed = [entry for entry in Outbox(context.store.database).owed() if entry.letter.kind == REMINDER]
    yield "\n".join([wording.MEANWHILE, *(worded(entry, context.now) for entry in owed)]) if owed else ""
    if owed:
        mark_delivered(context, owed)


def delivery_warning(assistant: Assistant, reply: Reply) -> str:
    return wording.NOBODY_DELIVERS if reply.rings_at and not running_door(assistant.settings.home) else ""
