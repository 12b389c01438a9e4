"""A model that calls the offered tools at random, with mostly fitting arguments and a taste for deleting."""

import random
from itertools import islice

from jigu.data.records import KINDS, Course, Event, Fact, Goal, Reminder, Todo
from tests.support.model_server import call_list, says

NAMES = {
    "todo": ["写论文", "查文献"],
    "event": ["组会", "聚餐"],
    "reminder": ["取快递", "交电费"],
    "goal": ["跑步", "背单词"],
    "fact": ["不吃牛肉", "住在东区"],
    "course": ["高数", "英语", "数据结构"],
}
ODD = [
    "它",
    "第1个",
    "确认",
    "推迟一天",
    "今晚",
    "2099-12-31",
    "9999年",
    "24点",
    "12:00-13:00",
    "2026-09-07",
    "✅'{}",
]


def random_value(rng, name, schema):
    if name == "kind":
        return rng.choices(schema["enum"], [8, 1, 1])[0]
    if "enum" in schema:
        return rng.choice(schema["enum"])
    if schema["type"] == "object":
        needed = ("topic", *schema.get("required", ()))
        chosen = [n for n in schema["properties"] if n in needed or rng.random() < 0.2]
        return {n: random_value(rng, n, schema["properties"][n]) for n in chosen}
    if schema["type"] == "array":
        return [random_value(rng, name, schema["items"]) for _ in range(rng.randint(1, 3))]
    if schema["type"] != "string":
        return rng.choice([True, False] if schema["type"] == "boolean" else [-1, 0, 1, 3, 3, 45, 45, 10**12])
    examples = schema.get("description", "").partition("e.g. ")[2]
    fitting = NAMES.get(name) or (examples.split(", ") if examples else ODD)
    return rng.choice(fitting if rng.random() < 0.85 else ODD)


def fuzzer(rng):
    def reply(request):
        if request.role == "chat":
            return says("操作成功")
        weights = [8 if name.startswith(("delete", "route")) else 1 for name in request.tools]
        picked = rng.choices(
            list(request.tools), weights, k=1 if request.role == "router" else rng.randint(1, 5)
        )
        return call_list(*((name, random_value(rng, name, request.tools[name])) for name in picked))

    return reply


def everything(user):
    return {record.ref: record for kind in KINDS.values() for record in user.all(kind)}


def play(user, server, seed):
    """Turn after turn, each checked and taken back. Yields what they have come to so far."""
    user.jigu.apply(
        [
            *({"op": "add_todo", "title": title, "due": "2026-10-20"} for title in NAMES["todo"]),
            *({"op": "add_event", "title": title, "start": "2026-10-16T19:00"} for title in NAMES["event"]),
            *(
                {"op": "add_reminder", "title": title, "at": "2026-10-15T15:00"}
                for title in NAMES["reminder"]
            ),
            *({"op": "add_goal", "title": title} for title in NAMES["goal"]),
            *({"op": "add_fact", "text": f"我{text}"} for text in NAMES["fact"]),
        ]
    )
    user.do("make_plan", first="2026-10-14", last="2026-10-15")
    before, seen = everything(user), set()
    server.always(fuzzer(random.Random(seed)))
    while True:
        reply, after = user.say("老规矩，那玩意儿你懂的"), everything(user)
        gone = [record for ref, record in before.items() if ref not in after]
        items = {r.label for r in gone if isinstance(r, Todo | Event | Goal | Reminder | Fact | Course)}
        assert len(items) <= 1 and reply.model_calls <= 20
        assert reply.changed or "操作成功" not in reply.text or "没有改动" in reply.text
        assert reply.changed or "✅" not in reply.text
        seen |= {reply.awaiting, reply.changed and "changed", bool(items) and "deleted"}
        user.say("算了")
        if reply.changed:
            user.say("撤销")
        assert everything(user) == before
        yield seen


def test_it_removes_at_most_one_item_a_turn_and_undo_restores_all(user, server):
    # At least 12 turns, and on until the guard has been put to the test.
    outcomes = islice(play(user, server, seed=0), 11, 100)
    assert any(seen >= {"changed", "deleted", "confirmation"} for seen in outcomes)
