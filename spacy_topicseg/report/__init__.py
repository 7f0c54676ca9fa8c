"""Self-contained pages that show topics, an update or a timeline."""

from .page import Page, digest_page, page, render
from .topics import topic_views
from .update import update_view

__all__ = ["Page", "digest_page", "page", "render", "topic_views", "update_view"]
