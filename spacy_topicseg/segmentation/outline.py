"""Nest a document's topics: by its author's headings where it has any, and by a method elsewhere."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ..text.layout import Layout
from .keywords import line_title
from .method import GRANULARITIES, SegmentationMethod, as_document
from .split import Splitter
from .structure import headings_of

_LONG_SECTION, _LONG_TOPIC = 1000, 1500
"""The words past which a heading's own text, and a topic that the method found, are split further."""
_SHORT = 150  # words


@dataclass
class Node:
    first: int
    end: int
    """Sentences."""
    heading: str | None = None
    children: list["Node"] = field(default_factory=list)

    def walk(self, depth: int = 0) -> Iterator[tuple[int, "Node"]]:
        yield depth, self
        for child in self.children:
            yield from child.walk(depth + 1)


def nested_topics(layout: Layout, method: SegmentationMethod) -> Node:
    """Return the root of one document's topics. Its children cover all the text."""
    root, headings = Node(0, len(layout.sentences)), headings_of(layout)
    stack = [(0, root)]
    for heading in headings:
        while stack[-1][0] >= heading.level:
            stack.pop()[1].end = heading.sentence
        stack[-1][1].children.append(node := Node(heading.sentence, root.end, heading.title))
        stack.append((heading.level, node))
    words = layout.words.sentence.searchsorted(np.arange(root.end + 1))
    prose = np.append(0, (np.diff(words) * layout.sentences.is_prose).cumsum())
    for _, node in list(root.walk()):
        end = node.children[0].first if node.children else node.end
        size = prose[end] - prose[node.first]
        is_unordered = len(headings) < 2 and not node.children
        topics = _topics(layout, method, node.first, end) if size > _LONG_SECTION or is_unordered else []
        for topic in topics:
            if len(topics) > 1 and prose[topic.end] - prose[topic.first] > _LONG_TOPIC:
                inner = _topics(layout, method, topic.first, topic.end)
                topic.children = inner if len(inner) > 1 else []
        if len(topics) > 1:
            node.children[:0] = topics
        elif node is root and end:
            if size or not node.children:
                node.children.insert(0, topics[0] if topics else Node(0, end, line_title(layout, 0)))
            else:  # Only front matter stands before the first heading.
                node.children[0].first = 0
    return root


def _topics(layout: Layout, method: SegmentationMethod, first: int, end: int) -> list[Node]:
    """Judge a stretch as a document of its own. A short line that opens a topic is its heading."""
    part = as_document(layout, first, end)
    topics, sections = (
        Splitter(each)(method, part, np.zeros(1, dtype=np.int64))[0] for each in GRANULARITIES
    )
    # A briefing has more subjects than any one text has sections, and a notice has no sections.
    rows = (topics if len(topics) >= len(sections) or len(part.words) < _SHORT else sections).tolist()
    return [Node(first + a, first + b, line_title(part, a)) for a, b in zip(rows, [*rows[1:], end - first])]
