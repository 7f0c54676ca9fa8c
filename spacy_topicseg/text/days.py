"""Tell whether a sentence speaks of the day on which its document was written."""

import datetime

import numpy as np

from ..util.arrays import Array, distinct, find
from .layout import Layout
from .lexicon import lexicon_for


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
