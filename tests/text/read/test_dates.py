import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.text.made import EN, notes, read
from topiclab.text.read.dates import read_dates

MARCH_FIFTH = (
    "2024-03-05|2024/3/5 8:01|2024.3.5|2024年03月05日 11:04|2024年3月5号|２０２４－０３－０５|"
    "二〇二四年三月五日|24年3月5日|2024-03-05T23:30:00-08:00|20240305|5 March 2024|Mar. 5th, 2024|"
    "5-Mar-24|Tue Mar 05 20:19:24 +0000 2024|45356|45356.5|1709640000|1709640000000|"
    "发布于 2024-03-05 北京|2024年3月5日 星期二"
)


@pytest.mark.parametrize("cell", MARCH_FIFTH.split("|"))
def test_spellings_of_one_day(cell):
    assert read_dates([cell]).values == ["2024-03-05"]


def test_precision_is_kept_and_nothing_is_filled_in():
    cells = ["2003", "2003年", "2003.0", "2,003", "2003-7", "2003年7月", "July 2003", "07/2003", ""]
    assert read_dates(cells).values == ["2003"] * 4 + ["2003-07"] * 4 + [None]


def test_what_is_left_undated_is_sorted_by_cause():
    yearless = ["27分钟前", "昨天 01:03", "05-03", "12月3日", "2 days ago", "Mar 5"]
    unreadable = ["2023-02-30", "unknown", "2021 items", "13/13/2024"]
    dates = read_dates([*yearless, *unreadable, "01/02/2024"])
    assert set(dates.values) == {None}
    assert (dates.yearless, dates.unreadable) == (yearless, unreadable)
    assert dates.ambiguous == ["01/02/2024"]


@pytest.mark.parametrize(
    ("cells", "order", "expected"),
    [
        (["01/02/2024", "13/02/2024"], None, ["2024-02-01", "2024-02-13"]),
        (["01/02/2024", "02/13/2024"], None, ["2024-01-02", "2024-02-13"]),
        (["01/02/2024", "13/02/2024", "02/13/2024"], None, [None, "2024-02-13", "2024-02-13"]),
        (["01/02/2024", "03/03/2024"], None, [None, "2024-03-03"]),
        (["01/02/2024", "2024-05-06"], "dmy", ["2024-02-01", "2024-05-06"]),
        (["01/02/2024", "13/02/2024"], "mdy", ["2024-01-02", None]),
        (["24-03-01", "23-12-25"], None, [None, None]),
        (["24-03-01"], "ymd", ["2024-03-01"]),
    ],
)
def test_day_and_month_are_never_swapped_silently(cells, order, expected):
    assert read_dates(cells, order).values == expected


@given(
    st.lists(st.dates(datetime.date(1960, 1, 1), datetime.date(2040, 1, 1)), min_size=1),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m/%d/%y", "%y-%m-%d", "%d %B %Y"]),
)
def test_a_date_is_right_or_left_out(days, spelling):
    found = read_dates([day.strftime(spelling) for day in days]).values
    assert all(date in (None, str(day)) for date, day in zip(found, days, strict=True))


def table(**columns):
    rows = zip([f'"{text}"' for text in EN], *columns.values(), strict=True)
    return "\n".join(",".join(map(str, row)) for row in [["text", *columns], *rows])


def test_the_date_column_is_the_texts_own():
    posted = [f"2024-03-1{i}" for i in range(6)]
    text = table(id=range(2001, 2007), user_created=["2010-01-01"] * 6, posted=posted)
    assert read(text).dates == posted
    assert read(text, date_column="").dates == [None] * 6
    assert read(table(id=range(2001, 2007), price=[1999] * 6)).reading.date_column is None


def test_a_settled_order_and_an_unsettled_one_are_both_reported():
    assert "read as D/M/Y" in notes(read(table(date=[f"{d}/02/2024" for d in range(9, 15)])))
    assert "Set the date order" in notes(read(table(date=["01/02/2024"] * 6)))


def test_year_month_and_day_in_columns_of_their_own():
    corpus = read(table(year=[2020] * 6, month=[1, 2, 3, 4, 5, ""], day=[9, 9, 9, 9, "", 9]))
    assert corpus.dates[3:] == ["2020-04-09", "2020-05", "2020"]
