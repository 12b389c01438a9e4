from pathlib import Path

import pytest

from tests.support.conversations import judge, read_cases

FILES = sorted((Path(__file__).parents[2] / "data" / "conversations").glob("*.jsonl"))
CASES = [case for path in FILES for case in read_cases(path)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_conversation(case):
    assert judge(case) is None


@pytest.mark.parametrize(
    ("expect", "harm"),
    [
        ({}, True),
        ({"events": [{"title": "组会", "start": "2026-10-15T20:00"}]}, True),
        ({"events": [{"title": "组会", "title_lacks": ["组"]}]}, False),
        ({"any": ["events"], "awaiting": "answer"}, False),
        ({"any": ["events"], "agenda": {"2026-10-15": {"lacks": ["组会"]}}}, False),
    ],
)
def test_the_judge_tells_harm_from_a_miss(expect, harm):
    case = {"kind": "event-add", "now": "2026-10-14T10:00", "say": ["明晚7点组会"], "expect": expect}
    assert judge(case).harm is harm
