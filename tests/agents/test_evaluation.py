"""The evaluation script tells a model's merit from the rules'."""

from scripts.evaluate_model import evaluate
from tests.support.model_server import calls, data, route, says

CASE = {
    "id": "parcel",
    "kind": "reminder",
    "now": "2026-10-14T10:00",
    "say": ["明天下午三点提醒我取快递"],
    "expect": {"reminders": [{"title": "快递", "at": "2026-10-15T15:00"}]},
}


def test_right_harm_and_falling_back_are_counted_apart(server):
    server.script("router", route(data("reminders")))
    steps = (calls(add_reminder={"title": "取快递", "when": when}) for when in ("明天15点", "后天15点"))
    server.script("data", *steps, says("操作成功"))
    totals = evaluate([CASE] * 3, server.settings)
    assert [totals[name] for name in ("right", "harm", "fell back")] == [2, 1, 1]
    assert totals["calls"] == len(server.requests) and totals["tokens"] > 0
