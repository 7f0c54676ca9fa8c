"""Self-contained pages that show topics, an update or a timeline."""

from .page import Page, page, render
from .views import topic_views, update_view

__all__ = ["Page", "page", "render", "topic_views", "update_view"]
