"""Mainland China's public holidays and worked weekends, from the `holidays` package."""

from datetime import date, timedelta

from jigu.data.records import Term
from jigu.timetable import days_between


def with_public_holidays(term: Term) -> Term:
    """The term with the national calendar of its weeks filled in."""
    import holidays

    years = range(term.start.year, term.last.year + 1)
    national = holidays.country_holidays("CN", years=years, language="zh_CN")
    worked: set[date] = national.weekend_workdays
    named = _with_bridged_weekends(dict(national), worked)
    days = days_between(term.start, term.last)
    return term.but(
        holidays={day: named[day] for day in days if day in named},
        worked_weekends=[day for day in days if day in worked],
        # Until the State Council's notice is in the package, a year has only its statutory days.
        unknown_years=[year for year in years if not any(day.year == year for day in worked)],
    )


def _with_bridged_weekends(listed: dict[date, str], worked: set[date]) -> dict[date, str]:
    """Every day of each break under its festival's name; the package leaves out the weekend days."""
    named: dict[date, str] = {}
    # Swapped rest days come last, to take the name of the festival beside them.
    for day, name in sorted(listed.items(), key=lambda entry: ("休息日" in entry[1], entry[0])):
        festival = name.split(";")[0].split("（")[0].replace("农历除夕", "春节")
        for step in (timedelta(1), timedelta(-1)):
            other = day
            while other in listed or (other.weekday() >= 5 and other not in worked):
                named.setdefault(other, festival)
                other += step
    return named
