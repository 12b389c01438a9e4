"""What Jigu may say on its own, and when."""

from typing import Annotated

from pydantic import Field

from jigu.data.records.base import Record
from jigu.data.values import Clock
from jigu.timetable import DAY

LeadMinutes = Annotated[int, Field(ge=0, le=7 * DAY, strict=True)]


class NoticeSettings(Record):
    """There is at most one. Each kind of notice has a switch, and an hour or a lead time."""

    KIND = "notice_settings"
    BEARS_ON_PLANS = False

    brief: bool = True
    # None follows the routine: the brief on waking, the evening note two hours before bed.
    brief_at: Clock | None = None
    evening: bool = True
    evening_at: Clock | None = None
    # These two go at the evening note's hour: the check-in daily, the review on Sunday.
    check_in: bool = False
    review: bool = True
    events: bool = True
    event_lead: LeadMinutes = 30
    deadlines: bool = True
    deadline_lead: LeadMinutes = 180
    classes: bool = False
    class_lead: LeadMinutes = 15
    work: bool = False
    work_lead: LeadMinutes = 0
