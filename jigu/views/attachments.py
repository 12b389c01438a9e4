"""A picture or file that goes with a reply."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Attachment:
    name: str
    # Such as `image/png` or `text/calendar`.
    media_type: str
    content: bytes = field(repr=False)
