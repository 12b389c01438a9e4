"""Where the student is, for the weather."""

from typing import Annotated

from pydantic import Field

from jigu.data.records.base import Record
from jigu.data.values import Model, Text


class Place(Model):
    name: Text
    province: Text | None = None
    latitude: Annotated[float, Field(ge=-90, le=90)]
    longitude: Annotated[float, Field(ge=-180, le=180)]


class City(Record):
    """There is at most one."""

    KIND = "city"
    BEARS_ON_PLANS = False

    name: Text
    # None if the weather service was out of reach when the user said it. It is then looked up on use.
    place: Place | None = None

    @property
    def label(self) -> str:
        return self.name
