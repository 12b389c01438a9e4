"""Whole numbers as they are typed: 25, 二十五, 廿五, 两百, 俩, 二〇二七."""

import re

_DIGITS = {
    **{char: value for value, char in enumerate("零一二三四五六七八九")},
    "〇": 0,
    "两": 2,
    "俩": 2,
    "仨": 3,
}
CHINESE_NUMERALS = "".join(_DIGITS) + "十廿卅百"
# Matches what may be a number; `read_number` says whether it is one.
NUMBER = f"(?:[0-9]{{1,4}}|[{CHINESE_NUMERALS}]{{1,5}})"

_AS_ASCII = str.maketrans({char: str(value) for char, value in _DIGITS.items()} | {"廿": "2十", "卅": "3十"})


def read_number(text: str) -> int | None:
    """None for what is no single number, such as 七八 ("seven or eight") and 二三十."""
    digits = text.translate(_AS_ASCII)
    if digits.isascii():
        # Chinese digits are read one by one only in a year, or after a zero.
        spelled = digits == text or len(digits) in (1, 4) or digits.startswith("0")
        return int(digits) if digits.isdigit() and spelled and len(digits) < 10 else None
    match = re.fullmatch(r"(?:([1-9])百(0)?)?(?:([1-9]?)(十))?([1-9])?", digits)
    if not match:
        return None
    hundreds, zero, tens, ten, ones = match.groups()
    # 一百五 is 150.
    last = int(ones or 0) * (1 if ten or zero else 10)
    return int(hundreds or 0) * 100 + (int(tens or 1) * 10 if ten else 0) + last
