"""The labelled phrases in data/times, each said inside a sentence."""

import json
from datetime import date, datetime
from pathlib import Path

import pytest

from jigu.data.records.school import Term
from jigu.data.values import format_moment
from jigu.language.times import TimeContext, Unclear, deadline, event, moment, scan, without

TERM = Term(start=date(2026, 9, 7), weeks=18)
FILES = sorted((Path(__file__).parents[3] / "data" / "times").glob("*.jsonl"))
CASES = [json.loads(line) for file in FILES for line in file.read_text("utf-8").splitlines()]


def wanted(case):
    if "end" in case:
        return [case["at"], case["end"]]
    return [case["at"] if "at" in case else f"{case['date']}T23:59"]


def carrier(case):
    return "开组会" if "end" in case else "提醒我取快递" if "at" in case else "交实验报告"


def heard(case):
    """`left` lists the words of a case that are no part of the time."""
    rest = carrier(case)
    sentence, context = case["text"] + rest, TimeContext(datetime.fromisoformat(case["now"]), TERM)
    phrases = scan(sentence)
    left = without(sentence, phrases)
    if len(phrases) != 1 or left != case.get("left", "") + rest:
        raise Unclear("other", f"{[phrase.text for phrase in phrases]} leaves {left}")
    if "end" in case:
        return [format_moment(edge) for edge in event(phrases[0], context, rest)[:2]]
    return [format_moment((moment if "at" in case else deadline)(phrases[0], context, rest).at)]


def test_the_cases_are_there():
    assert len(CASES) >= 160


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_a_phrase_is_read_and_leaves_the_rest_of_its_sentence(case):
    assert heard(case) == wanted(case)
