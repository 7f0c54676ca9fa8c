"""Compare two versions of a text, or two collections, sentence by sentence."""

from typing import Any

from spacy.language import Language

from ..components.base import preprocessor
from ..doc.analysis import analyze, mark_structure
from ..doc.documents import Collection
from ..doc.members import members_of
from ..doc.records import Record
from ..errors import InputError
from ..novelty.counts import Counts, Old, read_titles, title_keys
from ..novelty.diff import diff
from ..novelty.model import shipped_novelty
from ..novelty.phrases import novel_phrases
from ..text.lines import section_of
from ..util.arrays import distinct

_N_PHRASES = 100


class _Side:
    def __init__(self, nlp: Language, collection: Collection) -> None:
        doc = preprocessor(nlp).joined(collection)
        analysis = analyze(doc)
        mark_structure(doc, analysis, sentences=False)
        self.layout, self._members = analysis.layout, members_of(doc, analysis)

    def record(self, sentence: int) -> Record:
        member, sentences = self._members[self.layout.document[sentence]], self.layout.sentences
        start, end = (int(edge[sentence]) - member.start for edge in (sentences.start, sentences.end))
        heading = section_of(self.layout)[sentence]
        return {
            "text": self.layout.sentence_texts[sentence],
            "heading": self.layout.plain_texts[heading].strip("# :：") if heading >= 0 else None,
            "document": member.id,
            "start": start,
            "end": end,
        }

    def phrases_against(self, other: "_Side") -> list[Record]:
        phrases = novel_phrases(self.layout, Counts.of(other.layout), _N_PHRASES, only_unseen=True)
        return phrases.records(range(len(phrases.texts)))

    def titles_against(self, other: "_Side") -> list[Record]:
        """A title is compared only with titles. One that stands in its text is compared as a sentence."""
        keys = distinct(title_keys(each.title for each in other._members if each.title))
        if not len(keys):
            return []
        shared = set(read_titles(Counts(titles=keys), (each.title for each in self._members)))
        ends = [*(each.start for each in self._members[1:]), None]
        return [
            {"text": each.title, "document": each.id}
            for each, end in zip(self._members, ends)
            if each.title
            and each.title not in shared
            and each.title not in self.layout.text[each.start : end]
        ]


def compare(nlp: Language, new: Collection, *, old: Collection) -> dict[str, list[Any]]:
    if isinstance(old, Old):
        raise InputError("compare needs the old collection's text, and counts hold none")
    ours, theirs = _Side(nlp, new), _Side(nlp, old)
    found, changed = diff(ours.layout, theirs.layout, shipped_novelty().reviser), []
    for weight, first, second, (own, former) in found.changed:
        earlier = {**theirs.record(second), "differences": former}
        changed.append({**ours.record(first), "differences": own, "weight": weight, "old": earlier})
    titles = {"new_titles": ours.titles_against(theirs), "dropped_titles": theirs.titles_against(ours)}
    return {
        **{key: rows for key, rows in titles.items() if rows},
        "changed": changed,
        "added": list(map(ours.record, found.added.tolist())),
        "dropped": list(map(theirs.record, found.dropped.tolist())),
        "new_phrases": ours.phrases_against(theirs),
        "dropped_phrases": theirs.phrases_against(ours),
    }
