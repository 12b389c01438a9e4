import pytest

from tests.support.wechat_rig import Rig, pass_first_steps


def _in_conversation(home, **options):
    with Rig(home, **options) as rig:
        pass_first_steps(rig.store)
        rig.say("你好")
        yield rig


@pytest.fixture
def rig(home):
    """A bot that has just answered a message, on Wednesday 2026-10-14 at 10:00."""
    yield from _in_conversation(home)


@pytest.fixture
def routed(home):
    """The same, with a second route."""
    yield from _in_conversation(home, second_route=True)
