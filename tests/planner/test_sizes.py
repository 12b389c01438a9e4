from itertools import product

from jigu.planner.sizes import next_piece


def test_a_piece_is_found_whenever_one_leaves_a_remainder_that_can_be_cut():
    for least, extra, need, room in product((7, 30), (0, 8, 90), range(1, 200, 3), range(0, 130, 7)):
        most = least + extra
        sums = {total for count in range(30) for total in range(count * least, min(need, count * most) + 1)}
        legal = [size for size in range(least, min(room, most) + 1) if max(sums) - size in sums]
        assert next_piece(need, room, least, most) in (legal or [0])
