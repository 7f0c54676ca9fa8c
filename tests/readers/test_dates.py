"""Which date wins, and how it is read."""

import pytest

from spacy_topicseg import InputError
from spacy_topicseg.text.dates import parse_date

TEXT = "<p>The dam above the town burst at dawn on Friday after three days of heavy rain in the hills.</p>"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2024年5月1日 下午3:30", "2024-05-01T15:30:00"),
        ("2024年5月1日（星期三）晚上8点半", "2024-05-01T20:30:00"),
        ("2024/5/1 下午 3:30:05", "2024-05-01T15:30:05"),
        ("2024-05-09T07:00:00+08:00", "2024-05-09T07:00:00"),
        ("Tue, 09 Mar 2021 10:00:00 GMT", "2021-03-09T10:00:00"),
        ("5/13/2024 3:30 PM", "2024-05-13T15:30:00"),
        ("13.05.2024", "2024-05-13T00:00:00"),
        ("24-5-1", "2024-05-01T00:00:00"),
        ("1-May-24", "2024-05-01T00:00:00"),
        ("20240501153000", "2024-05-01T15:30:00"),
    ],
)
def test_a_date_is_read_as_written(text, expected):
    assert parse_date(text).isoformat() == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("01/05/2024", "--date-order"),
        ("24-05-01", "--date-order"),
        ("5月1日", "--year"),
        ("May 1 14:30", "--year"),
        ("14:30", "not a date"),
        ("Monday", "not a date"),
        ("45413.5", "not a date"),
        ("2024-02-30", "not a date"),
    ],
)
def test_an_unclear_date_says_what_would_help(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_date(text)


@pytest.mark.parametrize(
    ("column", "options", "expected"),
    [
        (["01/05/2024", "13/05/2024"], {}, ["2024-05-01", "2024-05-13"]),
        (["05/13/2024", "01/05/2024"], {}, ["2024-05-13", "2024-01-05"]),
        (["13/05/24", "14/05/24"], {}, ["2024-05-13", "2024-05-14"]),
        (["01/05/2024", "02/05/2024"], {}, [None, None]),
        (["01/05/2024", "13/05/2024", "05/14/2024"], {}, [None, "2024-05-13", "2024-05-14"]),
        (["01/05/2024"], {"date_order": "mdy"}, ["2024-01-05"]),
        (["5月1日", "May 2", "2023-05-03"], {"year": 2024}, ["2024-05-01", "2024-05-02", "2023-05-03"]),
    ],
)
def test_a_column_or_an_option_settles_the_order(saved, column, options, expected):
    def day(text):
        try:
            return parse_date(text).date().isoformat()
        except InputError:
            return None

    documents = saved("a.csv", "date,text\n" + "".join(f"{each},Rain.\n" for each in column), **options)
    assert [day(each.date) for each in documents] == expected


def page(head="", above="", below=""):
    return f"<html><head><title>Dam</title>{head}</head><body>{above}<article>{TEXT}{below}</article></body></html>"


MODIFIED = '<meta property="article:modified_time" content="2024-02-01">'


@pytest.mark.parametrize(
    ("name", "data", "expected"),
    [
        ("2024-05-09.csv", "发布时间,正文\n2024-05-01,雨。", "2024-05-01"),
        ("2024-05-09.csv", "updated,text\n2024-06-01,Rain.", "2024-05-09"),
        ("2024-01-01/2024-05-09.txt", "Rain.", "2024-05-09"),
        ("a.csv", "time,text\n12.5,Rain.", None),
        ("a.md", "---\ndate: 2024-05-09T07:00:00+08:00\n---\nRain.", "2024-05-09"),
        ("a.md", "---\ntitle: Dam: burst\ndate: 2024-05-09\n---\nRain.", "2024-05-09"),
        ("2024-05-09.md", '+++\ntitle = "Dam"\ndate = 2021-03-09\n+++\nRain.', "2021-03-09"),
        ("2024-05-09.html", page(MODIFIED, "<div>2020-01-05</div>"), "2024-05-09"),
        ("a.html", page(below="<p>It was published on 1987-06-12.</p>"), None),
        ("a.html", page(above="<aside>2020-01-05</aside>"), None),
        (
            "2024-05-09.html",
            page(MODIFIED + '<script type="application/ld+json">{"datePublished": "2021-03-09"}</script>'),
            "2021-03-09",
        ),
        ("2024-05-09.html", page(above="<span>发布时间：21-03-09</span>"), "2021-03-09"),
        (
            "a.html",
            page(above="<div>2021-03-09 11:10 来源：本站</div>")
            + '<ul><li><a href="/o">Old</a><time>2020-12-01</time></li></ul>',
            "2021-03-09",
        ),
        (
            "a.sgml",
            "<DOC><DATE><P>April 25, 1990, Wednesday, Home Edition</P></DATE><TEXT>Rain.</TEXT></DOC>",
            "1990-04-25",
        ),
    ],
)
def test_the_most_trusted_date_wins(saved, name, data, expected):
    (document,) = saved(name, data)
    assert (document.date and parse_date(document.date).date().isoformat()) == expected
