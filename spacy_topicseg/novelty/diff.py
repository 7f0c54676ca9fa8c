"""Pair the sentences of two versions of a text: what was added, dropped and changed."""

import difflib
import re
import unicodedata
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ..lang.jieba import cut
from ..text.blocks import has_rows
from ..text.layout import Layout
from ..text.lines import section_of
from ..util.arrays import Array
from .alignment import Alignment, closest
from .context import moved, renumbered
from .index import Searcher
from .model import Reviser
from .revision import MATCH_SCHEMA
from .statements import Statements

_ALIKE, _CONTAINED, _DISTANCE = 0.4, 0.75, 0.05
_LONGEST_MARKED = 1000  # words; aligning two sentences takes the square of their length
Ranges = list[list[int]]


class Change(NamedTuple):
    weight: float
    """From 0, for a clause that is only renumbered, to 1, for new figures."""
    new: int
    old: int
    differences: tuple[Ranges, Ranges]


class Diff(NamedTuple):
    added: Array
    dropped: Array
    changed: list[Change]
    """The weightiest first."""


def diff(new: Layout, old: Layout, reviser: Reviser) -> Diff:
    if not len(new.sentences) or not len(old.sentences):
        return Diff(np.arange(len(new.sentences)), np.arange(len(old.sentences)), [])
    ours, theirs = Statements.of(new), Statements.of(old)
    is_added, is_dropped = ~np.isin(ours.wording, theirs.wording), ~np.isin(theirs.wording, ours.wording)
    for marks, layout in ((is_added, new), (is_dropped, old)):
        marks &= np.fromiter(map(bool, layout.plain_texts), bool)  # Bare markup says nothing.
    searcher = Searcher.of(theirs, is_dropped)
    alignment = Alignment.of(ours, searcher, *closest(ours, searcher, is_added)[:2])
    rows, revision = reviser(ours, alignment)
    column = dict(zip(MATCH_SCHEMA.names, rows.T))
    held, kept = ((2 * column[f"{side} words"] + column[f"{side} pairs"]) / 3 for side in ("held", "kept"))
    likeness = np.sqrt(held * kept)
    has_new_figure = column["figures in place of others"] > 0
    is_alike = likeness > _ALIKE * (1 - 0.3 * np.maximum(revision, has_new_figure))
    distance = np.abs(alignment.new / len(ours) - alignment.old / len(theirs))
    changes, is_renumbered = [], renumbered(new, ours, alignment)
    likeness, is_alike = np.maximum(likeness, is_renumbered), is_alike | is_renumbered
    for match in np.argsort(_DISTANCE * distance - likeness, kind="stable").tolist():
        first, second = alignment.new[match], alignment.old[match]
        # An old sentence may have been split into several.
        if is_added[first] and ((is_alike[match] and is_dropped[second]) or held[match] > _CONTAINED):
            is_added[first] = is_dropped[second] = False
            texts = new.sentence_texts[first], old.sentence_texts[second]
            ranges = differences(*texts)
            n_figures = min(
                sum(bool(re.search(r"\d", text[a:b])) for a, b in own) for text, own in zip(texts, ranges)
            )
            # New figures weigh most; and of rewordings, the freer one.
            weight = (0.7 * n_figures / (n_figures + 0.3) + 0.25 * revision[match]) * likeness[match] ** 0.7
            weight = 0 if is_renumbered[match] else weight + 0.05 * (1 - likeness[match])
            changes.append(Change(round(float(weight), 4), first, second, ranges))
    has_come = _moved(new, ours, theirs, np.bincount(alignment.new, is_renumbered, len(ours)) > 0)
    # One section may lose a sentence that another has always had too.
    has_left = _moved(old, theirs, ours, np.ones(len(theirs), dtype=bool))
    is_dropped |= has_left & ~np.isin(theirs.wording, ours.wording[has_come])
    is_added |= has_come
    changes.sort(key=lambda change: (-change.weight, change.new))
    return Diff(is_added.nonzero()[0], is_dropped.nonzero()[0], changes)


def _moved(layout: Layout, own: Statements, other: Statements, is_renumbered: Array) -> Array:
    if (section_of(layout) < 0).all():
        return np.zeros(len(own), dtype=bool)
    return moved(layout, own.wording, Searcher.of(replace(other, fingerprint=other.wording)), is_renumbered)


def differences(new: str, old: str) -> tuple[Ranges, Ranges]:
    """Return the ranges of characters in each text that the other lacks. A table's rows are paired first."""
    if not (has_rows(new) and has_rows(old)):
        return _word_differences(new, old)
    rows = new.splitlines(keepends=True), old.splitlines(keepends=True)
    offsets = [[0, *accumulate(map(len, own))] for own in rows]
    ours, theirs = (["".join(row.split()) for row in own] for own in rows)
    ranges: tuple[Ranges, Ranges] = [], []
    for kind, a, b, c, d in difflib.SequenceMatcher(None, ours, theirs).get_opcodes():
        by_row = [(a + step, a + step + 1, c + step, c + step + 1) for step in range(b - a)]
        for a_, b_, c_, d_ in [] if kind == "equal" else by_row if b - a == d - c else [(a, b, c, d)]:
            found = _word_differences("".join(rows[0][a_:b_]), "".join(rows[1][c_:d_]))
            for own, more, offset in zip(ranges, found, (offsets[0][a_], offsets[1][c_])):
                own += ([offset + start, offset + end] for start, end in more if start < end)
    return ranges


def _word_differences(new: str, old: str) -> tuple[Ranges, Ranges]:
    pieces = cut(new), cut(old)
    if max(map(len, pieces)) > _LONGEST_MARKED:
        return [[0, len(new)]], [[0, len(old)]]
    ours, theirs = (
        [unicodedata.normalize("NFKC", piece).casefold().strip() for piece in own] for own in pieces
    )
    steps = difflib.SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    ranges: tuple[Ranges, Ranges] = [], []
    for side, (text, own) in enumerate(zip((new, old), ranges)):
        offsets = [0, *accumulate(map(len, pieces[side]))]
        for step in (step for step in steps if step[0] != "equal"):
            start, end = (offsets[index] for index in step[1:][2 * side : 2 * side + 2])
            if own and not text[own[-1][1] : start].strip():
                start = own.pop()[0]
            if marked := text[start:end].strip():
                own.append([text.index(marked, start), text.index(marked, start) + len(marked)])
    return ranges
