from datetime import date
from itertools import islice

import pytest

from jigu.data.repeat import Repeat


@pytest.mark.parametrize(
    ("rule", "first", "expected"),
    [
        ({"unit": "day", "every": 2}, "2026-12-30", "2026-12-30 2027-01-01 2027-01-03"),
        ({"unit": "week"}, "2026-10-14", "2026-10-14 2026-10-21 2026-10-28"),
        ({"unit": "week", "weekdays": ["mon", "thu"]}, "2026-10-14", "2026-10-15 2026-10-19 2026-10-22"),
        ({"unit": "week", "every": 2}, "2026-10-18", "2026-10-18 2026-11-01 2026-11-15"),
        ({"unit": "month"}, "2026-10-31", "2026-10-31 2026-12-31 2027-01-31"),
        ({"unit": "month", "month_end": True}, "2027-01-31", "2027-01-31 2027-02-28 2027-03-31"),
        ({"unit": "year"}, "2028-02-29", "2028-02-29 2032-02-29 2036-02-29"),
        ({"unit": "year", "lunar": True}, "2026-09-25", "2026-09-25 2027-09-15 2028-10-03"),
        ({"unit": "day", "until": "2026-10-15"}, "2026-10-14", "2026-10-14 2026-10-15"),
    ],
)
def test_the_first_days_of_a_rule(rule, first, expected):
    start = date.fromisoformat(first)
    assert " ".join(map(str, islice(Repeat(**rule).days(start, start), 3))) == expected
