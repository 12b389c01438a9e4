"""Settings: a `JIGU_…` variable wins over `config.toml` in the home, which wins over the default."""

import os
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from jigu import wording
from jigu.errors import JiguError

FILE_NAME = "config.toml"


@dataclass(frozen=True)
class Setting:
    """`name` is its key in the file; the variable is `JIGU_` and the name in capitals."""

    name: str
    meaning: str
    default: str | None = None
    secret: bool = False

    @property
    def variable(self) -> str:
        return f"JIGU_{self.name.upper()}"


SETTINGS = {
    setting.name: setting
    for setting in (
        Setting("now", "Pins the clock (`2026-10-14T10:00`, local time), for demos, tests and bug reports."),
        Setting("tz", "The user's time zone, whatever the machine's is.", "Asia/Shanghai"),
        Setting("notify_url", "A second route for reminders: Apprise URLs, space-separated.", secret=True),
        Setting("wechat_url", "Replaces every WeChat host, for tests against a local server."),
    )
}


@dataclass(frozen=True)
class Settings:
    home: Path
    # Out of the repr, for it may hold secrets.
    values: Mapping[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def load(cls, home: Path | None = None, environment: Mapping[str, str] = os.environ) -> "Settings":
        home = home or _default_home(environment)
        from_variables = {
            s.name: environment[s.variable] for s in SETTINGS.values() if environment.get(s.variable)
        }
        return cls(home, read_file(home) | from_variables)

    def get(self, name: str) -> str | None:
        return self.values.get(name, "").strip() or SETTINGS[name].default

    @cached_property
    def zone(self) -> ZoneInfo:
        try:
            return ZoneInfo(self.get("tz") or "")
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise JiguError(wording.BAD_ZONE.format(text=self.get("tz"))) from None

    def now(self) -> datetime:
        """The wall clock in the user's zone, to the minute. Nothing else reads the machine's date."""
        try:
            moment = (
                datetime.fromisoformat(pinned) if (pinned := self.get("now")) else datetime.now(self.zone)
            )
        except ValueError:
            raise JiguError(wording.BAD_NOW.format(text=self.get("now"))) from None
        if moment.tzinfo:
            moment = moment.astimezone(self.zone)
        return moment.replace(second=0, microsecond=0, tzinfo=None)


def read_file(home: Path) -> dict[str, str]:
    path = home / FILE_NAME
    try:
        table = tomllib.loads(path.read_text("utf-8-sig"))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except (OSError, ValueError) as error:
        raise JiguError(wording.BAD_CONFIG.format(path=path, reason=error)) from error
    return {key.lower().removeprefix("jigu_"): str(value) for key, value in table.items()}


def _default_home(environment: Mapping[str, str]) -> Path:
    if chosen := environment.get("JIGU_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("jigu", appauthor=False)
