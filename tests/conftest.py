import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.student import Student

settings.register_profile(
    "jigu", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("jigu")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test has a home of its own, and sees neither the developer's settings nor a proxy."""
    for name in list(os.environ):
        if name.startswith(("JIGU_", "OPENAI_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("JIGU_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def student(home):
    """In week 6 of an 18-week term, on Wednesday 2026-10-14 at 10:00, with five weekly classes."""
    with Student(home) as someone:
        someone.enrol()
        yield someone
