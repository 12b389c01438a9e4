import pytest

from jigu.language.numerals import read_number

NUMBERS = {
    "7": 7, "08": 8, "2027": 2027, "零": 0, "两": 2, "俩": 2, "仨": 3, "十": 10, "十五": 15, "二十": 20,
    "廿三": 23, "卅": 30, "五十九": 59, "零五": 5, "一百": 100, "一百五": 150, "一百零五": 105,
    "两百一十": 210, "二〇二七": 2027,
}  # fmt: skip


@pytest.mark.parametrize(("text", "value"), NUMBERS.items())
def test_a_number_is_read(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize(
    "text", ["", "七八", "两三", "二三十", "十十", "百", "十二三", "abc", "三个", "²", "9" * 5000]
)
def test_what_is_no_single_number_is_declined(text):
    assert read_number(text) is None
