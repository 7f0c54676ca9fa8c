"""Examples of revisions and of rewordings.

Real reports give the rewordings, and small edits the revisions.
"""

import difflib
import random
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..lang.jieba import cut
from ..novelty.alignment import Alignment, closest
from ..novelty.index import Searcher
from ..novelty.revision import MATCH_SCHEMA, Wording, match_features
from ..novelty.statements import Statements
from ..text.layout import Flag, Layout
from ..util.arrays import Array

Reader = Callable[[Sequence[str]], Layout]
"""Lays out texts, a document each."""
_NEAR, _EXTENDED = 0.55, 0.15


class Pair(NamedTuple):
    old: str
    new: str
    is_revision: bool
    story: str
    is_near: bool = True


def matches_within(story: str, texts: Sequence[str], read: Reader, rng: random.Random) -> Iterator[Pair]:
    """Yield a story's nearly equal sentences whose figures agree, and as many on like subjects."""
    new, old = read(texts[::2]), read(texts[1::2])
    statements, searcher = Statements.of(new), Searcher.of(Statements.of(old))
    alignment = Alignment.of(statements, searcher, *closest(statements, searcher)[:2])
    rows = match_features(statements, alignment, Wording())
    held, kept, edits = (rows[:, MATCH_SCHEMA.index[name]] for name in ("held words", "kept words", "edits"))
    is_near = (np.minimum(held, kept) > _NEAR) | (np.maximum(held, kept) > 0.8)
    near, far = (is_near & (edits > 0)).nonzero()[0].tolist(), (~is_near).nonzero()[0].tolist()
    for match in near + rng.sample(far, min(len(far), len(near) + 30)):
        sentences = old.sentence_texts[alignment.old[match]], new.sentence_texts[alignment.new[match]]
        if not (is_near[match] and _replaces_a_figure(*sentences)):
            yield Pair(*sentences, False, story, bool(is_near[match]))


def _replaces_a_figure(old: str, new: str) -> bool:
    """Tell whether a new figure stands between the same neighbours as an old one."""

    def slots(text: str) -> dict[tuple[str, str], str]:
        text = "".join(text.split())
        found = re.finditer(r"\d[\d,.]*", text)
        return {(text[: each.start()][-1:], text[each.end() :][:1]): each[0] for each in found}

    before = slots(old)
    return any(before.get(slot, figure) != figure for slot, figure in slots(new).items())


def single_rewordings(pair: Pair, rng: random.Random) -> Iterator[Pair]:
    """Yield a real rewording's small changes one at a time, each with some of the words around it."""
    old, new = cut(pair.old), cut(pair.new)
    steps = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    for index, (kind, a, b, c, d) in enumerate(steps):
        removed, put = "".join(old[a:b]), "".join(new[c:d])
        sides = [
            steps[other][2] - steps[other][1] for other in (index - 1, index + 1) if 0 <= other < len(steps)
        ]
        is_exchange = kind == "replace" and max(b - a, d - c) <= 2 and len(sides) == 2 and min(sides) > 1
        if (is_exchange and not re.search(r"\d", removed + put)) or (
            kind in ("insert", "delete") and rng.random() < 0.5
        ):
            reach = rng.choice([6, 12, 100])
            before, after = "".join(old[max(0, a - reach) : a]), "".join(old[b : b + reach])
            if len(before + after) > max(10, len(removed + put)):
                yield Pair(before + removed + after, before + put + after, False, pair.story)


class Editor:
    """Revises sentences with one small edit, drawing words from the same layout."""

    def __init__(self, layout: Layout, rng: random.Random) -> None:
        self._layout, self._rng, self._is_chinese = layout, rng, layout.is_chinese
        self._space = "" if self._is_chinese else " "
        words, rules = layout.words, layout.rules
        self._edges = words.sentence.searchsorted(np.arange(len(layout.sentences) + 1)).tolist()
        is_figure = words.has(Flag.FIGURE)
        self._kind = np.where(
            is_figure, 0, np.where(words.has(Flag.CONTENT), 1 + words.has(Flag.NAME | Flag.CAPITAL), 3)
        )
        self._pools = [(self._kind == kind).nonzero()[0].tolist() or [0] for kind in range(4)]
        self._negations = [layout.phrase(word) for word in words.has(Flag.NEGATION).nonzero()[0].tolist()]
        own = [
            sorted(word for word in each if word.isascii() != self._is_chinese)
            for each in (rules.hedges, rules.denials, rules.conjunctions)
        ]
        self._hedges, self._denials, self._conjunctions = own

    def revised(self, sentence: int, *, plainly: bool = False) -> str | None:
        """Return the sentence with an edit; `plainly`, with one that shows among other differences too."""
        layout, rng = self._layout, self._rng
        own = range(self._edges[sentence], self._edges[sentence + 1])
        if len(own) < 3:
            return None
        edit = rng.choice(
            ["figure"]
            if plainly
            else ["word"] * 7 + ["swap"] * 2 + ["figure", "stop", "negate", "swap", "hedge", "deny"] * 2
        )
        kinds = {"figure": [0], "stop": [3], "swap": [rng.choice([0, 0, 0, 1, 2])]}.get(edit, [1, 2])
        choices = [word for word in own if self._kind[word] in kinds]
        if len(choices) < 1 + (edit == "swap"):
            return None
        word, changes = rng.choice(choices), {}
        if edit == "swap":
            other = rng.choice([each for each in choices if each != word])
            changes = {word: layout.phrase(other), other: layout.phrase(word)}
        elif edit in ("word", "figure", "stop"):
            size = 1 + (edit == "word" and word + 1 in own and rng.random() < 0.2)
            changes = {
                each: layout.phrase(rng.choice(self._pools[self._kind[each]]))
                for each in range(word, word + size)
            }
        else:
            added = rng.choice(
                {"negate": self._negations, "hedge": self._hedges, "deny": self._denials}[edit]
            )
            changes[word] = added + self._space + layout.phrase(word)
            if edit != "negate" and rng.random() < 0.6:  # Someone fears or denies it.
                speaker = layout.phrase(rng.choice(self._pools[1]))
                if edit == "deny" or rng.random() < 0.5:
                    changes = {}
                elif stops := [each for each in own[1:] if self._kind[each] == 3]:
                    changes = {rng.choice(stops): rng.choice(self._hedges)}
                end = own[-1] if self._is_chinese and edit == "deny" and rng.random() < 0.4 else own[0]
                parts = [speaker, added, layout.phrase(end)]
                changes[end] = self._space.join(parts if end == own[0] else [parts[2], speaker[:1], added])
        text, start = layout.sentence_texts[sentence], layout.sentences.start[sentence]
        for each, form in sorted(changes.items(), reverse=True):
            text = text[: layout.words.start[each] - start] + form + text[layout.words.end[each] - start :]
        return text

    def extended(self, sentence: int) -> str | None:
        """Return the sentence with one more item in a list: "to Oslo" becomes "to Oslo and Bergen"."""
        layout, rng = self._layout, self._rng
        own = [word for word in range(*self._edges[sentence : sentence + 2]) if self._kind[word] < 3]
        if len(own) < 2:
            return None
        word = rng.choice(own)
        item = [layout.phrase(rng.choice(self._pools[self._kind[word]]))]
        if rng.random() < 0.2:  # Items often end alike: "Hill Road and Mill Road".
            item.append(layout.phrase(word))
        text, end = layout.sentence_texts[sentence], layout.words.end[word] - layout.sentences.start[sentence]
        return self._space.join([text[:end], rng.choice(self._conjunctions), *item]) + text[end:]


def revisions_of(pairs: Sequence[Pair], read: Reader, rng: random.Random) -> Iterator[Pair]:
    """Yield edits of the pairs' sentences, whole and cut short; and of rewordings, where a figure changes."""
    layout = read([pair.new for pair in pairs])
    editor, firsts = Editor(layout, rng), layout.document_edges[:-1].tolist()
    clauses = [_clause(pair.new, rng) for pair in pairs]
    short = Editor(short_layout := read(clauses), rng)
    for pair, first, clause, short_first in zip(pairs, firsts, clauses, short_layout.document_edges.tolist()):
        old, own, row = (pair.new, editor, first) if rng.random() < 0.6 else (clause, short, short_first)
        if rng.random() < _EXTENDED and (new := own.extended(row)):
            yield Pair(old, new, True, pair.story)
        if (new := own.revised(row)) and new.lower() != old.lower():
            yield Pair(*((old, new) if rng.random() < 0.5 else (new, old)), True, pair.story)
        figures = [set(re.findall(r"\d+", text)) for text in (pair.old, pair.new)]
        if (
            pair.is_near
            and figures[1]
            and figures[1] <= figures[0]
            and (new := editor.revised(first, plainly=True))
        ):
            yield Pair(pair.old, new, True, pair.story)


def _clause(text: str, rng: random.Random) -> str:
    """Return a short sentence made of a part of this one."""
    if " " in text[:12] and text[:12].isascii():
        return " ".join(text.split()[: rng.randint(4, 10)]).rstrip(",.") + "."
    return max(rng.choices(text.rstrip("。").split("，"), k=2), key=len)[: rng.randint(6, 30)] + "。"


def aligned(pairs: Sequence[Pair], read: Reader) -> tuple[Statements, Alignment, Array]:
    """Align each pair whose texts are one sentence each. Also return which pairs those are."""
    new, old = read([pair.new for pair in pairs]), read([pair.old for pair in pairs])
    kept = ((np.diff(new.document_edges) == 1) & (np.diff(old.document_edges) == 1)).nonzero()[0]
    statements = Statements.of(new)
    alignment = Alignment.of(
        statements, Searcher.of(Statements.of(old)), new.document_edges[kept], old.document_edges[kept]
    )
    return statements, alignment, kept
