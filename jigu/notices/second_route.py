"""The second route: any Apprise URL, for when WeChat cannot carry a notice."""

import logging

from jigu.errors import JiguError
from jigu.notices import wording
from jigu.settings import Settings


class SecondRoute:
    def __init__(self, urls: list[str]) -> None:
        from apprise import Apprise

        # Its log lines can hold an address, and an address holds its key.
        logging.getLogger("apprise").disabled = True
        self._apprise = Apprise()
        for number, url in enumerate(urls, 1):
            if not self._apprise.add(url):
                raise JiguError(wording.BAD_ROUTE.format(number=number))

    @classmethod
    def of(cls, settings: Settings) -> "SecondRoute | None":
        urls = (settings.get("notify_url") or "").split()
        return cls(urls) if urls else None

    def send(self, text: str) -> bool:
        """Whether some address took it. They are tried in order, so that it arrives once. This blocks."""
        from apprise import NotifyFormat

        return any(
            service.notify(body=text, title=wording.ROUTE_TITLE, body_format=NotifyFormat.TEXT)
            for service in self._apprise
        )
