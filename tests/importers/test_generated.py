import pytest

from tests.support.timetable_generator import Writer, as_classes, atoms
from tests.support.timetable_reading import read


@pytest.mark.parametrize("seed", range(200))
def test_a_random_timetable_reads_back_exactly(seed):
    writer = Writer(seed)
    reading = read(writer.file())
    assert atoms(as_classes(reading)) == atoms(writer.classes)
    assert not reading.skipped
