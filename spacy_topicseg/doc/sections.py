"""Stretches of a document as plain records: where each stands, under which headings, and who speaks."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from spacy.tokens import Doc

from ..segmentation.keywords import Keyness, line_title
from ..segmentation.structure import Heading, headings_of
from ..segmentation.titles import key_phrases
from ..text.background import shipped_background
from ..text.blocks import MARKUP, Block
from ..text.layout import Layout
from .analysis import analyze
from .members import members_of
from .records import Record, topic_records
from .results import TOPICS


@dataclass(frozen=True)
class Places:
    """Describes ranges of one document. They are given as offsets in the layout's text."""

    layout: Layout

    @cached_property
    def headings(self) -> list[Heading]:
        """A run-in heading counts where it ends the section of one that has its own line."""
        found = headings_of(self.layout)
        levels = {each.level for each in found if not each.is_run_in}
        return [each for each in found if each.level in levels]

    @cached_property
    def _paths(self) -> tuple[list[int], list[list[Heading]]]:
        """Each heading's offset, and the headings in force before the first and after each."""
        paths: list[list[Heading]] = [[]]
        for heading in self.headings:
            paths.append([*(each for each in paths[-1] if each.level < heading.level), heading])
        return self.layout.sentences.start[[each.sentence for each in self.headings]].tolist(), paths

    @cached_property
    def _body(self) -> tuple[list[int], list[int]]:
        """The starts and ends of the sentences that have words and are no heading."""
        sentences = self.layout.sentences
        kept = (sentences.heading == 0) & (
            np.bincount(self.layout.words.sentence, minlength=len(sentences)) > 0
        )
        return sentences.start[kept].tolist(), sentences.end[kept].tolist()

    @cached_property
    def _blocks(self) -> tuple[list[Block], list[int], list[int]]:
        blocks = [each for each in self.layout.blocks if each.kind != MARKUP and each[4:7] != (None,) * 3]
        return blocks, [each.start for each in blocks], [each.end for each in blocks]

    def path(self, start: int, end: int) -> list[str]:
        """Return the headings that all of a range's body text stands under, outermost first."""
        if not self.headings:
            return []
        (offsets, paths), (starts, ends) = self._paths, self._body
        row = bisect_right(ends, start)
        body = max(start, min(starts[row], end - 1)) if row < len(starts) else end - 1
        first, last = (paths[bisect_right(offsets, at)] for at in (body, end - 1))
        return [a.title for a, b in zip(first, last) if a is b]

    def title(self, start: int, path: list[str], phrase: str) -> str:
        """Return the short line that opens a range, or else its heading, or else its key phrase."""
        sentences = self.layout.sentences
        row = int(sentences.start.searchsorted(start))
        opens = row < len(sentences) and sentences.start[row] == start
        return (opens and line_title(self.layout, row)) or (path[-1] if path else phrase)

    def source(self, start: int, end: int) -> Record:
        """Return a range's first page, its time and its speakers; each is None if there is none."""
        blocks, starts, ends = self._blocks
        if not blocks:
            return dict.fromkeys(("page", "time", "speakers"))
        own = blocks[bisect_right(ends, start) : bisect_left(starts, end)]
        return {
            "page": next((each.page for each in own if each.page is not None), None),
            "time": next((each.time for each in own if each.time is not None), None),
            "speakers": list(dict.fromkeys(each.speaker for each in own if each.speaker)) or None,
        }

    def record(
        self,
        id_: str | int | None,
        offset: int,
        start: int,
        end: int,
        phrase: str,
        own_start: int | None = None,
    ) -> Record:
        """`offset` is where the document starts; `own_start`, where a chunk's overlap ends."""
        own_start = start if own_start is None else own_start
        path = self.path(own_start, end)
        return {
            "text": self.layout.text[start:end],
            "document": id_,
            "start": start - offset,
            "end": end - offset,
            "path": path,
            "title": self.title(own_start, path, phrase),
            **self.source(start, end),
        }


def section_records(doc: Doc, key: str = TOPICS) -> list[Record]:
    """Return a processed Doc's topics with the keys of a chunk. Offsets count in the Doc."""
    analysis, topics = analyze(doc), topic_records(doc, key)
    if not topics:
        return []
    layout, starts = analysis.layout, np.array([topic["start"] for topic in topics])
    phrases = key_phrases(Keyness.of(layout, starts, np.array([0, len(layout.text)]), shipped_background()))
    ids, places = [member.id for member in members_of(doc, analysis)], list(map(Places, layout.documents()))
    owners = layout.sentences.start[layout.document_edges[:-1]].searchsorted(starts, side="right") - 1
    return [
        places[owner].record(ids[owner], 0, topic["start"], topic["end"], phrase) | topic
        for topic, phrase, owner in zip(topics, phrases, owners.tolist())
    ]
