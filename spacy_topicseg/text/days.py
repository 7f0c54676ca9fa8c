"""Set the days that a sentence speaks of against the day on which its document was written."""

import datetime
import re

import numpy as np

from ..util.arrays import Array, distinct, find
from .layout import Layout
from .lexicon import lexicon_for

AGES = ("to come", "that is today", "1 day ago", "3 days ago", "10 days ago", "60 days ago", "long ago")
_OLDEST, _DAYS = (-1, 0, 1, 3, 10, 60), {"year": 365.25, "month": 30.44, "day": 1}


def day_mentions(layout: Layout, times: Array) -> Array:
    """Return `(2, sentences)`: whether it names that day, and the day before. `times` may hold NaT."""
    rules, (terms, index), words = layout.rules, layout.vocabulary, layout.words
    days, mentions = times.astype("datetime64[D]").tolist(), np.zeros((2, len(layout.sentences)), dtype=bool)
    for days_back, names in enumerate((rules.today, rules.yesterday)):
        forms = []
        for day in (
            each and datetime.date.fromordinal(max(1, each.toordinal() - days_back)) for each in days
        ):
            own = [*(week[day.weekday()] for week in rules.weekdays), str(day.day)] if day else []
            forms += [*names, *(own or [" "] * (len(rules.weekdays) + 1))]
        keys = lexicon_for(layout.lang).describe(forms)[0].reshape(len(days), -1)
        word = find(distinct(keys.ravel()), terms)[1][index].nonzero()[0]
        sentence = words.sentence[word]
        mentions[
            days_back, sentence[(keys[layout.document[sentence]] == words.term[word, None]).any(axis=1)]
        ] = True
    return mentions


def named_ages(layout: Layout, times: Array) -> Array:
    """Return `(2, sentences)`: a place in `AGES`, or -1.

    The first is for the nearest date that a sentence gives. If it gives none, the second is for the last
    date before it in its document, since a narrative stays at a date until it gives another.
    """
    sentences, n = layout.sentences, len(layout.sentences)
    days, ages = times.astype("datetime64[D]").tolist(), np.full(n, np.inf)
    dates = list(re.finditer(layout.rules.date, layout.text)) if any(days) else []
    rows = sentences.start.searchsorted([each.start() for each in dates], side="right") - 1
    for row, document, found in zip(rows.tolist(), layout.document[rows].tolist(), dates):
        if day := days[document]:
            given = {unit: int(value) for unit, value in found.groupdict().items() if value}
            steps = (
                size * (getattr(day, unit) - given[unit]) for unit, size in _DAYS.items() if unit in given
            )
            ages[row] = min(ages[row], round(sum(steps)), key=abs)
    named = np.where(np.isfinite(ages), np.searchsorted(_OLDEST, ages), -1)
    last = np.maximum.accumulate(np.arange(n) * ((named >= 0) | sentences.opens_document))
    return np.array([named, np.where(named < 0, named[last], -1)])
