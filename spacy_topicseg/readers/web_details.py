"""What a web page says of itself: its title, address and date."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from ..lang.fields import MONTH, NOT_PUBLISHED, PUBLISHED
from ..lang.script import one_line, width
from ..text.blocks import HEADING
from ..text.dates import date_in_name, readings, written_date
from .pieces import Piece

_PUBLISHED_NAMES = """articlepublishedtime datepublished ogpublishedtime pubdate publishdate publishtime
publisheddate publicationdate articlepublished originalpublicationdate citationpublicationdate dcdateissued
dctermsissued parselypubdate sailthrudate ogreleasedate
bytedancepublishedtime weiboarticlecreateat pdate""".split()
_STAMP_NAMES = """date dcdate dctermsdate datecreated articlemodifiedtime datemodified dateupdate
ogupdatedtime""".split()
_IN_JSON = re.compile(r'"(?:datePublished|pubDate)"\s*:\s*"([^"]{6,40})"')
_DATE = re.compile(
    r"(?<![\d.])(?:\d{4}|\d\d(?=[-年]\d\d[-月]\d\d))"
    r"(?:[-/.]| ?年 ?)\d\d?(?:[-/.]| ?月 ?)\d\d?(?:日|(?=\d\d:)|(?!\d))"
    rf"(?:\s{{0,3}}\d\d?:\d\d(?::\d\d)?)?|\b(?:{MONTH} \d\d?(?:st|nd|rd|th)?|\d\d? {MONTH}),? \d{{4}}"
)
_SITE_NAME = re.compile(r"\s[-–—|·»]\s|[_|｜]|(?<=[^\x00-\x7f])-+(?=[^\x00-\x7f])")
_SENTENCE = re.compile(r"[。！？]|(?<!\.)[a-z\d][.!?]$")
_MAX_BYLINE_WIDTH = 160
_NEAR = 12  # pieces


class Details:
    """It reads the head at once, since scripts and hidden elements are dropped afterwards."""

    def __init__(self, tree: Any) -> None:
        self._meta: dict[str, str] = {}
        for element in tree.xpath("//meta[@content] | //*[@itemprop='datePublished'] | //time[@pubdate]"):
            value = element.get("content") or element.get("datetime") or element.text_content()
            for name in [element.get(each) for each in ("property", "name", "itemprop")]:
                if element.tag == "meta" or not element.xpath("ancestor::aside | ancestor::li"):
                    self._meta.setdefault(re.sub("[^a-z]", "", (name or "").lower()), value.strip())
            if "pubdate" in element.attrib:
                self._meta.setdefault("pubdate", value)
        scripts = " ".join(tree.xpath("//script[@type='application/ld+json']/text()"))
        self._published = [*map(self._meta.get, _PUBLISHED_NAMES), *_IN_JSON.findall(scripts)[:1]]
        self._titles = [
            one_line(each or "") for each in (self._meta.get("ogtitle"), tree.findtext(".//title"))
        ]
        links = [*tree.xpath("//link[@rel='canonical']/@href"), self._meta.get("ogurl", "")]
        self.link = next(
            (str(each).strip() for each in links if re.match(r"\s*https?://[^/]+/.", each)), None
        )
        self.source = self._meta.get("ogsitename")

    def headline(self, pieces: Sequence[Piece], first: int) -> int | None:
        """Return the piece that the page's title repeats or, failing that, the nearest h1 above the text."""
        titles = ["".join(title.split()).casefold() for title in self._titles]
        sizes = {
            row: (len(key), piece.kind == HEADING, -abs(row - first))
            for row, piece in enumerate(pieces[: first + _NEAR])
            if (key := "".join(piece.text.split()).casefold())
            and any(key in title and (3 * len(key) > len(title) or title.startswith(key)) for title in titles)
            and (piece.kind == HEADING or (len(key) > 8 and not piece.origin.linked))
        }
        if sizes:
            return max(sizes, key=sizes.__getitem__)
        rows = (row for row in range(first, max(-1, first - _NEAR), -1) if pieces[row].level == 1)
        return next(rows, None)

    @property
    def title(self) -> str:
        """The title of a page with no headline, without the site's name."""
        return self._titles[0] or max(_SITE_NAME.split(self._titles[1]), key=len).strip()

    def dates(self, pieces: Sequence[Piece], headline: int | None, first: int, end: int) -> dict[str, Any]:
        """Return the published `date` and a `stamp`. `first` and `end` bound the article's sentences."""
        top = max(0, first - _NEAR) if headline is None else headline
        rows = [*range(top, min(first + 1, top + 4 * _NEAR)), *range(top - 1, max(-1, top - 3), -1)]
        above = list(_bylines(pieces, rows))
        below = list(_bylines(pieces, range(end, end + _NEAR)))
        below = below if len({date for date, _ in below}) == 1 else []  # Several are other stories'.
        labelled = [
            date
            for date, label in [*above, *below]
            if PUBLISHED.search(label) and not NOT_PUBLISHED.search(label)
        ]
        bare = [date for date, label in above if not NOT_PUBLISHED.search(label)]
        stamps = [*bare, date_in_name(self.link or ""), *map(self._meta.get, _STAMP_NAMES)]
        return {"date": _first_date([*self._published, *labelled]), "stamp": _first_date(stamps)}


def _bylines(pieces: Sequence[Piece], rows: Sequence[int]) -> Iterator[tuple[str, str]]:
    """Yield the dates in short lines that are no sentences, each with the words before it."""
    for piece in (pieces[row] for row in rows if row < len(pieces)):
        text = one_line(piece.text)
        if width(text) > _MAX_BYLINE_WIDTH or piece.level in (1, 2) or _SENTENCE.search(text):
            continue
        is_teaser = piece.origin.linked > 0.4 and piece.origin.element.xpath("ancestor-or-self::li")
        if not is_teaser and not piece.origin.element.xpath("ancestor-or-self::aside | ancestor::nav"):
            for date in _DATE.finditer(text):
                yield re.sub(r"(?<=[-/.]\d\d)(?=\d\d:)", " ", date[0]), text[: date.start()][-16:]
            for time in islice(piece.origin.element.iterfind(".//time[@datetime]"), 3):
                if (shown := one_line(time.text_content())) and shown in text:
                    yield time.get("datetime"), text.partition(shown)[0][-16:] + shown


def _first_date(texts: Sequence[str | None]) -> str | None:
    """A page that writes 21-03-09 means the year first."""
    for text in filter(None, texts):
        possible = readings(text)
        if "ymd" in possible or len(set(possible.values())) == 1:
            return written_date(possible.get("ymd") or next(iter(possible.values())))
    return None
