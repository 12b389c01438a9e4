"""The arithmetic of piece lengths and five-minute marks."""

MARK = 5


def mark_up(minute: int) -> int:
    return minute + -minute % MARK


def mark_down(minute: int) -> int:
    return minute - minute % MARK


def divide_up(total: int, part: int) -> int:
    return -(-total // part)


def most_divisible(minutes: int, least: int, most: int) -> int:
    """The most of `minutes` that pieces of `least` to `most` minutes can add up to."""
    return min(minutes, minutes // least * most)


def next_piece(need: int, room: int, least: int, most: int) -> int:
    """The longest piece within `room` whose remainder can still be cut into legal pieces, or 0."""
    need = most_divisible(need, least, most)
    longest = min(need, room, most)
    if longest < least:
        return 0
    if longest == need:
        return need
    # The remainder takes at least this many pieces, so it must be at least this long.
    longest = min(longest, need - divide_up(need - longest, most) * least)
    rounded = mark_down(longest)
    if rounded >= least and most_divisible(need - rounded, least, most) == need - rounded:
        return rounded
    return longest if longest >= least else 0


def work_within(minutes: int, least: int, most: int, rest: int) -> int:
    """An upper bound on the work in a free stretch, with `rest` minutes between pieces."""
    if minutes < least:
        return 0
    pieces, spare = divmod(minutes + rest, most + rest)
    return pieces * most + max(0, spare - rest)
