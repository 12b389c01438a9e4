"""Jigu, a schedule assistant. The names here are the whole public API; every submodule is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jigu.assistant import Assistant, Reply
    from jigu.errors import JiguError
    from jigu.settings import Settings

__all__ = ["Assistant", "JiguError", "Reply", "Settings"]

_HOMES = {"Assistant": "assistant", "Reply": "assistant", "JiguError": "errors", "Settings": "settings"}


def __getattr__(name: str) -> object:
    # Lazy, so that importing one part of Jigu does not load the rest.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"jigu.{_HOMES[name]}"), name)
