"""Our methods against the peers."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean
from typing import Any

import contenders
from corpora import HELD_OUT, Corpora, records
from held_out import held_out_sets
from measure import Row, apart, article_texts, inbox, peak

from spacy_topicseg.evaluation.rouge import rouge
from spacy_topicseg.evaluation.topics import Trial, topic_scores

_ROUNDS, _SLOW_SECONDS = 3, 5


def _timed(set_up: Callable[[str], Callable], lang: str, items: list[Any]) -> tuple[list[Any], float, str]:
    """Warm up on one item, and time one pass over the others, which are all new to every cache."""
    ready = set_up(lang)
    run = ready.run if isinstance(ready, contenders.AtOnce) else lambda own: list(map(ready, own))
    run(items[:1])
    began = time.perf_counter()
    results = run(items[1:])
    return results, time.perf_counter() - began, peak()


def _race(
    field: dict[str, Any], lang: str, items: list[Any], judge: Callable[[list[Any]], Row]
) -> Iterator[Row]:
    """The contenders take turns, and each keeps its best round. A slow one runs only once."""
    best = {name: apart(_timed, set_up, lang, items) for name, set_up in field.items()}
    for name in [name for name, run in best.items() if run[1] < _SLOW_SECONDS] * (_ROUNDS - 1):
        best[name] = min(best[name], apart(_timed, field[name], lang, items), key=lambda run: run[1])
    for name, (results, total, memory) in best.items():
        quality = judge(results) if results[0] is not None else []
        yield [
            name,
            f"{1000 * total / len(results):.1f}",
            f"{total / best['spacy-topicseg'][1]:.2f}",
            memory,
            *quality,
        ]


def topics(folder: Path) -> Iterator[Row]:
    sets = dict(held_out_sets(Corpora(folder, HELD_OUT)))
    for name, field, n in (
        ("en-bbc-mixed", contenders.SEGMENTERS, 121),
        ("zh-sogou-mixed", contenders.OUR_SEGMENTERS, 600),
    ):
        segmented = [record["segments"] for record in sets[name][:n]]
        texts = ["\n\n".join(text for segment in segments for text in segment) for segments in segmented]

        def judge(results: list[list[int]], segmented: list[Any] = segmented) -> Row:
            trials = [Trial.of_segments(each, "\n\n", found) for each, found in zip(segmented[1:], results)]
            return [f"{100 * topic_scores(trials)[key]:.1f}" for key in ("right", "pk")]

        yield [f"{name}, {mean(map(len, texts)):,.0f} characters", "ms", "x ours", "MB", "exact", "Pk"]
        yield from _race(field, name[:2], texts, judge)


def chunks(folder: Path) -> Iterator[Row]:
    own = article_texts(folder, "en")
    texts = ["\n\n".join(own[first : first + 40]) for first in range(0, 840, 40)]
    yield [f"{len(texts) - 1} texts of {mean(map(len, texts)):,.0f} characters", "ms", "x ours", "MB"]
    yield from _race(contenders.CHUNKERS, "en", texts, lambda _: [])


def group(folder: Path) -> Iterator[Row]:
    texts = inbox(folder, 5020)
    yield [f"5,000 articles of {mean(map(len, texts)):,.0f} characters", "ms", "x ours", "MB"]
    yield from _race(contenders.GROUPERS, "en", [texts[:20], texts[20:]], lambda _: [])


def update(folder: Path) -> Iterator[Row]:
    """Every fifth task, where the old articles are new to the caches too; then all, in a reader's order."""
    every = records(folder, "en-update")
    quickest = {
        name: contenders.SUMMARIZERS[name] for name in ("spacy-topicseg", "sumy SumBasic", "sumy LexRank")
    }
    for title, tasks, field in (
        ("every fifth", every[::5], contenders.SUMMARIZERS),
        ("all", every, quickest),
    ):

        def judge(results: list[str], tasks: list[Any] = tasks) -> Row:
            recalls = [rouge(text, task["references"], 2).recall for text, task in zip(results, tasks[1:])]
            return [f"{100 * mean(recalls):.2f}"]

        yield [f"en-update, {title}: {len(tasks) - 1} tasks", "ms", "x ours", "MB", "ROUGE-2"]
        for row in _race(field, "en", tasks, judge):
            # The shipped weights were fitted on these tasks; `cross_validate.py` gives the fair figure.
            yield row[:4] if row[0] == "spacy-topicseg" else row
