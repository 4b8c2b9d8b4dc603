from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from topiclab.errors import TopicLabError
from topiclab.models.compare.periods import Timeline, typed_breaks


@pytest.mark.parametrize(
    ("unit", "labels", "codes"),
    [
        ("day", ["1969-12-31", "2021-07-18", "2021-07-19"], [0, 1, 2, -1, -1, -1]),
        ("week", ["1969-12-29", "2021-07-12", "2021-07-19"], [0, 1, 2, -1, -1, -1]),
        ("month", ["1969-12", "2021-07", "2021-09"], [0, 1, 1, 2, -1, -1]),
        ("quarter", ["1969-Q4", "2021-Q3"], [0, 1, 1, 1, -1, -1]),
        ("year", ["1969", "2021"], [0, 1, 1, 1, 1, -1]),
        ("decade", ["1960–1969", "2020–2029"], [0, 1, 1, 1, 1, -1]),
    ],
)
def test_a_vague_date_is_never_put_in_a_finer_period(unit, labels, codes):
    periods = Timeline(["1969-12-31", "2021-07-18", "2021-07-19", "2021-09", "2021", None]).by(unit)
    assert (periods.labels, periods.codes.tolist()) == (labels, codes)


def test_own_periods_begin_at_their_break():
    periods = Timeline(["1977-12-31", "1978-01-01", "1990", "1992", "1993"]).between(
        ["1992-06", "1978"]
    )
    assert periods.labels == ["1977-12-31", "1978-01-01–1990", "1993"]
    assert periods.codes.tolist() == [0, 1, 1, -1, 2]


def days(count, step=1, each=1):
    return [str(date(2000, 1, 1) + timedelta(day * step)) for day in range(count)] * each


@pytest.mark.parametrize(
    ("dates", "unit"),
    [
        (days(30, each=20), "day"),
        (days(900), "month"),
        (days(900, 10), "year"),
        ([f"{year}-06-15" for year in range(2010, 2020)] * 16, "year"),
        ([str(year) for year in range(1800, 2000)], "decade"),
        (["2020", "2021"] * 50, "year"),
        (days(2), "day"),
    ],
)
def test_the_unit_suits_the_dates(dates, unit):
    assert Timeline(dates).suited().unit == unit


@given(st.lists(st.dates(date(1700, 1, 1), date(2100, 1, 1)), min_size=1), st.integers(2, 12))
def test_stages_hold_every_document_in_order_of_time(dates, count):
    stages = Timeline(sorted(map(str, dates))).stages(count)
    assert np.unique(stages.codes).tolist() == list(range(len(stages.labels)))
    assert len(stages.labels) <= count
    assert (np.diff(stages.codes) >= 0).all()


def test_breaks_as_people_type_them():
    assert typed_breaks("1992 1978，2020年3月； 2001/12/11,") == (
        "1978",
        "1992",
        "2001-12-11",
        "2020-03",
    )
    with pytest.raises(TopicLabError, match="“soon” is not a date"):
        typed_breaks("1978, soon")
    with pytest.raises(TopicLabError, match="not a date"):
        Timeline(["2020"]).between(["2021-02-30"])
