"""Years of two digits."""

from collections.abc import Collection
from dataclasses import replace
from itertools import pairwise

from adaboost_lab.data.guess.questions import Settled, ask
from adaboost_lab.data.values import Column
from adaboost_lab.data.values.dates import USUAL_FIRST_YEAR, date_parts

# Excel puts these in the 1900s, and Windows in the 2000s.
EITHER_CENTURY = range(30, 50)


def settle_century(column: Column, dates: Collection[str]) -> Settled:
    """The hundred years begin in the longest stretch that has no date."""
    written_years = {date: date_parts(date).get("year", "") for date in sorted(dates)}
    examples = {int(year): date for date, year in written_years.items() if len(year) == 2}
    years = sorted(examples)
    doubtful = next((year for year in years if year in EITHER_CENTURY), None)
    if doubtful is None:
        return column, None

    gap_before = {year: year - earlier for earlier, year in pairwise([years[-1] - 100, *years])}
    start_in_past = max((year for year in years if year <= doubtful), key=gap_before.__getitem__)
    usual_start = next((year for year in years if year >= 50), years[0])
    first_year = 1900 + start_in_past - gap_before[start_in_past] // 2
    if gap_before[start_in_past] > gap_before[usual_start]:
        return replace(column, first_year=first_year), None
    centuries = {"past": 1900 + doubtful, "future": 2000 + doubtful, "first_year": first_year}
    return column, ask("data.two-centuries", column, examples[doubtful], usual_year=USUAL_FIRST_YEAR, **centuries)


def may_start_with_year(dates: Collection[str]) -> bool:
    """In 23-01-31 the year may come first: the ends tell, since days vary more than years."""
    short = [parts for parts in map(date_parts, dates) if "first" in parts and len(parts["year"]) == 2]
    firsts = {int(parts["first"]) for parts in short}
    lasts = {int(parts["year"]) for parts in short}
    return len(lasts) > max(2 * len(firsts), 5) and min(firsts) > 12 and max(lasts) <= 31
