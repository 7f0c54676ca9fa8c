"""Score a summary against labelled sentences: how much it tells, and how much of it is waste."""

from collections.abc import Sequence

from .labels import FAULTS, Labels, Place


def _characters(places: Sequence[Place]) -> set[tuple[int, int]]:
    return {(document, offset) for document, start, end in places for offset in range(start, end)}


def reading_scores(chosen: Sequence[Place], labels: Labels) -> dict[str, float]:
    """Return shares from 0 to 1.

    A sentence is shown if over half of it is, and a character is wasted once.
    """
    left = _characters(chosen)
    size = max(1, len(left))
    shown = [each for each in labels.sentences if 2 * len(_characters([each]) & left) > each[2] - each[1]]
    told: set[int] = set()
    repeated = []
    for place in shown:
        own = {number for number, each in enumerate(labels.developments) if place in each.places}
        repeated += [place] if own and own <= told else []
        told |= own
    before = dict(zip(labels.sentences[1:], labels.sentences))
    unclear = [each for each in shown if each in labels.marked["dependent"] and before.get(each) not in shown]
    shares = {}
    for kind, places in {
        **{kind: labels.marked[kind] for kind in FAULTS},
        "repeated": repeated,
        "unclear": unclear,
    }.items():
        shares[kind] = len(left & _characters(places)) / size
        left -= _characters(places)
    weights = [each.weight for each in labels.developments]
    return {
        "told": sum(weights[number] for number in told) / sum(weights),
        "main": any(weights[number] == max(weights) for number in told),
        "waste": sum(shares.values()),
        **shares,
    }
