"""Reminders that the user asked for. Unlike other notices they ring during sleep, and never go stale."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta

from jigu.data.journal import Change
from jigu.data.outbox import REMINDER, Letter, Outbox
from jigu.data.records import Reminder
from jigu.data.values import Model, Moment, format_moment
from jigu.notices import wording
from jigu.operations.context import Context

# A script, an undo or a message that waited can bring in a reminder whose time has passed.
_LOOK_BACK = timedelta(7)


class RemindersChecked(Model):
    until: Moment | None = None


def post_reminders(context: Context) -> None:
    """Put into the outbox each reminder that has fallen due. Of a repeating one, only its latest firing."""
    store, now = context.store, context.now
    outbox = Outbox(store.database)
    with store.transaction():
        checked = store.recall(RemindersChecked).until
        since = min(checked, now - _LOOK_BACK).date() if checked else date.min
        for reminder in store.find(Reminder, since, context.today):
            at = max((at for at in reminder.firings(since, context.today) if at <= now), default=None)
            # A series that was moved to an earlier hour has missed nothing.
            if at and (at == reminder.at or checked is None or at >= min(checked, now)):
                outbox.post(_letter(reminder, at))
        if checked != now:
            store.remember(RemindersChecked(until=now))


def furthest_firing(changes: Iterable[Change], now: datetime) -> datetime | None:
    """Of the reminders that these changes set, when the last will first ring."""
    firings = (change.after.next_firing(now) for change in changes if isinstance(change.after, Reminder))
    return max(filter(None, firings), default=None)


def _letter(reminder: Reminder, at: datetime) -> Letter:
    key = f"{REMINDER}:{reminder.id}:{format_moment(at)}"
    text = wording.REMINDER.format(title=reminder.title)
    return Letter(key=key, kind=REMINDER, text=text, due=at, about=reminder.ref)
