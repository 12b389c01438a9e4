from hypothesis import given, settings
from hypothesis import strategies as st

from jigu.language.normalise import normalise


def test_width_case_and_script_become_one_spelling():
    assert normalise("下週四　３：３０ＰＭ，刪掉Pre（實驗報告）") == "下周四 3:30pm,删掉pre(实验报告)"


def test_dashes_become_those_that_ranges_use():
    assert normalise("7—9 7〜9 7～9") == "7-9 7~9 7~9"


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_offsets_hold_and_a_second_pass_changes_nothing(text):
    plain = normalise(text)
    assert len(plain) == len(text)
    assert normalise(plain) == plain
