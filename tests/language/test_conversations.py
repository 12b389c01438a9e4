from pathlib import Path

import pytest

from jigu.language.vocabulary import VOCABULARY, cities, cues, marks, moods, planning, things
from tests.support.conversations import judge, read_cases

FOLDER = Path(__file__).parents[2] / "data" / "conversations"
CASES = [case for path in sorted(FOLDER.glob("*.jsonl")) for case in read_cases(path)]
MISSES = dict(line.split(maxsplit=1) for line in (FOLDER / "misses.txt").read_text("utf-8").splitlines())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_conversation(case):
    fault = judge(case)
    if case["id"] in MISSES:
        assert fault is not None, "It is right now: take it out of misses.txt."
        assert not fault.harm
    else:
        assert fault is None


def test_no_word_is_defined_twice():
    parts = (cities, cues, marks, moods, planning, things)
    assert sum(len(part.WORDS) for part in parts) == len(VOCABULARY)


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
