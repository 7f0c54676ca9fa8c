"""Fill the templates. Jinja escapes every value, and the page may load and run nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import Any

import jinja2
from spacy.tokens import Doc

from ..doc.records import Record, summary_record
from ..doc.results import DOCUMENTS, SUMMARY, stored
from ..errors import require
from ..lang.script import is_chinese
from .comparison import comparison_view
from .outline import outline_view
from .topics import topic_views
from .update import update_view
from .views import View


@dataclass(frozen=True, repr=False)
class Page:
    html: str

    def _repr_html_(self) -> str:
        """Show in Jupyter, in a frame that keeps the notebook's styles and ours apart."""
        framed = self.html.replace("<head>", '<head><base href="about:srcdoc">', 1)
        return f'<iframe sandbox srcdoc="{escape(framed)}" style="width:100%;height:36em;border:0"></iframe>'


@cache
def _templates() -> jinja2.Environment:
    loader = jinja2.PackageLoader(__package__)
    return jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True)


def page(template: str, views: Sequence[View]) -> Page:
    zh = 2 * sum(view["is_chinese"] for view in views) > len(views)
    html = _templates().get_template(f"{template}.html").render(views=views, zh=zh)
    return Page(html.encode(errors="replace").decode())


def digest_page(records: Sequence[Record]) -> Page:
    """Take the records that `topicseg digest --json` prints."""
    return page(
        "digest", [{**each, "is_chinese": is_chinese(each["summary"] or each["title"])} for each in records]
    )


def render(result: Any, view: str | None) -> Page:
    require(view in (None, "topics", "update"), "view", "'topics' or 'update'", view)
    if isinstance(result, dict):
        return page("comparison", [comparison_view(result)])
    items: list[Any] = [result] if isinstance(result, Doc) else list(result)
    if items and all(isinstance(item, Mapping) for item in items):
        return page("outline", list(map(outline_view, items)))
    dated = [(None, item) if isinstance(item, Doc) else (item.date.isoformat(), item.doc) for item in items]
    stories = [stored(doc, DOCUMENTS).get("story") for _, doc in dated]
    if view is None and stories and all(stories):
        return digest_page(
            [{**story, **summary_record(doc)} for story, (_, doc) in zip(stories, dated) if story]
        )
    if view == "topics" or (view is None and not all(SUMMARY in doc.spans for _, doc in dated)):
        return page("topics", [each for _, doc in dated for each in topic_views(doc)])
    return page("update", [update_view(doc, date) for date, doc in dated])
