"""Turn the reports of a story into those of a like one, by giving it other names."""

import random
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from news import layout_of

from spacy_topicseg.text.background import shipped_background
from spacy_topicseg.text.layout import Flag

_COMMON_NAME, _RARE_WORD = 3.5, 8.5  # rarities
_WITH_SUBJECT, _AS_DETAIL = 0.8, 0.6
"""The shares of the other names that change with a story's subject, and of the lone ones that do without."""


def names_in(lang: str, texts: Sequence[str]) -> Counter[str]:
    """Count the names, the earliest first."""
    layout = layout_of(lang, list(texts))
    words, index = layout.words, layout.vocabulary[1]
    rarity = shipped_background().rarity(words.term)
    is_name = words.has(Flag.NAME) | (np.bincount(index, ~words.has(Flag.CAPITAL))[index] == 0)
    is_name |= words.has(Flag.HAN) & (rarity > _RARE_WORD)
    is_name &= words.has(Flag.CONTENT) & ~words.has(Flag.FIGURE) & (rarity > _COMMON_NAME)
    return Counter(name for name in map(layout.phrase, is_name.nonzero()[0].tolist()) if len(name) > 1)


def renamed(
    texts: Sequence[str], names: Counter[str], others: Sequence[str], rng: random.Random, *, is_same: bool
) -> list[str]:
    """Change the figures, and some `names` for `others`: if the story `is_same`, only those of details."""
    subject = [name for name, _ in names.most_common(2)]
    if is_same:
        changed = [
            name for name, n in names.items() if n == 1 and name not in subject and rng.random() < _AS_DETAIL
        ]
    else:
        changed = [name for name in names if name in subject or rng.random() < _WITH_SUBJECT]
    forms = {name: rng.choice(others) for name in changed}
    pattern = re.compile("|".join([*map(re.escape, sorted(forms, key=len, reverse=True)), r"\d+"]))
    return [
        pattern.sub(lambda found: forms.setdefault(found[0], str(rng.randrange(1, 100))), text)
        for text in texts
    ]
