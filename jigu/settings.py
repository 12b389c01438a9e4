"""Settings: a `JIGU_…` variable wins over `config.toml` in the home, which wins over the default."""

import os
import re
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
HIDDEN = "********"

# A shorter key, or a provider's name, is a local server's dummy: hiding it would garble ordinary text.
_SHORTEST_SECRET = 6
_PROVIDERS = ("deepseek", "qwen", "kimi", "glm", "ollama", "llama.cpp")


@dataclass(frozen=True)
class Setting:
    """`name` is its key in the file; the variable is `JIGU_` and the name in capitals."""

    name: str
    meaning: str
    default: str | None = None
    secret: bool = False
    # What a value must match, and that rule in the user's words.
    form: tuple[str, str] | None = None

    @property
    def variable(self) -> str:
        return f"JIGU_{self.name.upper()}"

    def checked(self, value: str) -> str:
        if self.form and not re.fullmatch(self.form[0], value):
            raise JiguError(wording.BAD_SETTING.format(setting=self, rule=self.form[1]))
        return value


def _one_of(*choices: str) -> tuple[str, str]:
    return "|".join(map(re.escape, choices)), wording.ONE_OF.format(choices="、".join(choices))


_AMOUNT = r"[0-9]{1,5}(\.[0-9]+)?"
_NUMBER = _AMOUNT, wording.A_NUMBER
_KEY = r"[!-~]+", wording.A_KEY
_URL = r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:[0-9]{1,5})?(/[!-~]*)?", wording.A_URL
_PRICES = "/".join([_AMOUNT] * 3), wording.THREE_PRICES
_PROVIDER = _one_of(*_PROVIDERS)
_MODE = _one_of("auto", "model", "rules")

ROLES = ("router", "data", "plan", "chat", "summary", "picture")


SETTINGS = {
    setting.name: setting
    for setting in (
        Setting("now", "Pins the clock (`2026-10-14T10:00`, local time), for demos, tests and bug reports."),
        Setting("tz", "The user's time zone, whatever the machine's is.", "Asia/Shanghai"),
        Setting("api_key", "The model provider's key. A key alone means DeepSeek.", secret=True, form=_KEY),
        Setting("provider", "A preset for the address, the model and the thinking switch.", form=_PROVIDER),
        Setting("base_url", "Any OpenAI-compatible endpoint.", form=_URL),
        Setting("model", "The model's name, in place of the preset's."),
        *(Setting(f"{role}_model", f"Another model of that endpoint for the {role} role.") for role in ROLES),
        Setting("fallback_api_key", "The key of an endpoint to try second.", secret=True, form=_KEY),
        Setting("fallback_provider", "The second endpoint's preset.", form=_PROVIDER),
        Setting("fallback_base_url", "The second endpoint's address.", form=_URL),
        Setting("fallback_model", "The second endpoint's model; alone, a second model of the first."),
        Setting("mode", "Who reads a message: `auto` (rules first), `model` or `rules`.", "auto", form=_MODE),
        Setting("turn_seconds", "The longest that one turn waits for models.", "45", form=_NUMBER),
        Setting("daily_cap", "Yuan a day for models; past it, the rules take over.", "2", form=_NUMBER),
        Setting("prices", "Yuan a million tokens, as `cache hit/miss/output`: `0.04/2/8`.", form=_PRICES),
        Setting("trace_days", "How many days the traces of turns are kept.", "14", form=_NUMBER),
        Setting("notify_url", "A second route for reminders: Apprise URLs, space-separated.", secret=True),
        Setting("font", "A font file with Chinese, for pictures; without it, one is sought on the system."),
        Setting(
            "weather_url", "Open-Meteo's forecast API.", "https://api.open-meteo.com/v1/forecast", form=_URL
        ),
        Setting(
            "geocoding_url",
            "Open-Meteo's place search.",
            "https://geocoding-api.open-meteo.com/v1/search",
            form=_URL,
        ),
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
        value = self.values.get(name, "").strip()
        return SETTINGS[name].checked(value) if value else SETTINGS[name].default

    def number(self, name: str) -> float:
        return float(self.get(name) or 0)

    def without_secrets(self, text: str) -> str:
        """For any text from outside that is shown or kept: a server's error may repeat the key."""
        given = (self.values.get(setting.name, "") for setting in SETTINGS.values() if setting.secret)
        # The longest first, since one may hold another.
        for secret in sorted(" ".join(given).split(), key=len, reverse=True):
            if len(secret) >= _SHORTEST_SECRET and secret not in _PROVIDERS:
                text = text.replace(secret, HIDDEN)
        return text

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


def write_file(home: Path, values: Mapping[str, str]) -> None:
    """Replaces the file in one step. Only its owner can read it, from the moment that it exists."""
    from tempfile import NamedTemporaryFile

    import tomli_w

    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=home, prefix=FILE_NAME, delete=False) as draft:
            draft.write(tomli_w.dumps(values).encode("utf-8", "replace"))
        Path(draft.name).replace(home / FILE_NAME)
    except OSError as error:
        raise JiguError(
            wording.CONFIG_NOT_SAVED.format(path=home / FILE_NAME, reason=error.strerror)
        ) from error


def _default_home(environment: Mapping[str, str]) -> Path:
    if chosen := environment.get("JIGU_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("jigu", appauthor=False)
