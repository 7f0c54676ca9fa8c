"""Quality, time and peak memory, beside the peers: python benchmarks/run.py DATA [TABLE ...]

Each row runs in a process of its own, on one core. It needs the `benchmarks` extra and en_core_web_sm.
"""

import argparse
import json
import multiprocessing
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate, cycle, islice
from pathlib import Path
from statistics import mean
from typing import Any

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")
sys.path.append(str(Path(__file__).parent.parent / "scripts"))

import contenders
import numpy as np
from corpora import HELD_OUT, Corpora, records
from held_out import held_out_sets

import spacy_topicseg
from spacy_topicseg.evaluation.rouge import rouge
from spacy_topicseg.evaluation.topics import Trial, topic_scores

Row = list[str]


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def peak() -> str:
    """Return this process's peak memory. Linux's `ru_maxrss` would count the parent's too."""
    status = Path("/proc/self/status")
    if not status.exists():
        return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.0f}"
    return f"{int(status.read_text().split('VmHWM:')[1].split()[0]) / 2**10:.0f}"


def timed(set_up: Callable[[str], Callable], lang: str, items: list[Any]) -> tuple[list[Any], float, str]:
    """Warm up on one item, and time one pass over the others, which are all new to every cache."""
    run = set_up(lang)
    run(items[0])
    began = time.perf_counter()
    results = [run(item) for item in items[1:]]
    return results, (time.perf_counter() - began) / len(results), peak()


def race(
    field: dict[str, Any], lang: str, items: list[Any], judge: Callable[[list[Any]], Row]
) -> Iterator[Row]:
    runs = {name: apart(timed, set_up, lang, items) for name, set_up in field.items()}
    for name, (results, seconds, memory) in runs.items():
        ratio = seconds / runs["spacy-topicseg"][1]
        yield [
            name,
            f"{1000 * seconds:.1f}",
            f"{ratio:.2f}",
            memory,
            *(judge(results) if results[0] is not None else []),
        ]


def topics(folder: Path) -> Iterator[Row]:
    sets = dict(held_out_sets(Corpora(folder, HELD_OUT)))
    for name, field, n in (
        ("en-bbc-mixed", contenders.SEGMENTERS, 41),
        ("zh-sogou-mixed", contenders.OUR_SEGMENTERS, 600),
    ):
        segmented = [record["segments"] for record in sets[name][:n]]
        texts = ["\n\n".join(text for segment in segments for text in segment) for segments in segmented]

        def judge(results: list[list[int]], segmented: list[Any] = segmented) -> Row:
            trials = []
            for segments, found in zip(segmented[1:], results):
                starts = np.cumsum([0, *(len(text) + 2 for segment in segments for text in segment)])[:-1]
                trials.append(
                    Trial.of(starts, starts[list(accumulate(map(len, segments[:-1])))].tolist(), found)
                )
            return [f"{100 * topic_scores(trials)[key]:.1f}" for key in ("right", "pk")]

        yield [f"{name}, {mean(map(len, texts)):,.0f} characters", "ms", "x ours", "MB", "exact", "Pk"]
        yield from race(field, name[:2], texts, judge)


def update(folder: Path) -> Iterator[Row]:
    tasks = records(folder, "en-update")[::5]

    def judge(results: list[str]) -> Row:
        recalls = [rouge(text, task["references"], 2).recall for text, task in zip(results, tasks[1:])]
        return [f"{100 * mean(recalls):.2f}"]

    yield ["en-update", "ms", "x ours", "MB", "ROUGE-2"]
    for row in race(contenders.SUMMARIZERS, "en", tasks, judge):
        # The shipped weights were fitted on these tasks; `scripts/cross_validate.py` gives the fair figure.
        yield row[:4] if row[0] == "spacy-topicseg" else row


def _grown(work: str, size: int, folder: Path) -> tuple[float, str]:
    lang = "en" if work.startswith("English") else "zh"
    articles = records(folder, "articles-en-bbc" if lang == "en" else "articles-zh-sogou")
    texts = ["\n\n".join(each["paragraphs"]) for each in articles]
    config = {contenders.SUMMARIZER: "spacy_topicseg.IlpTs.v1"} if "IlpTs" in work else {}
    nlp = spacy_topicseg.load(lang, config=config, enable=["paragraph_segmenter"] if "topics" in work else ())
    nlp(texts[0])
    rng, paragraphs = random.Random(0), [text for each in articles for text in each["paragraphs"]]
    # No corpus here has so many articles, so these are made of paragraphs drawn at random.
    documents = ("\n".join(rng.choices(paragraphs, k=3)) for _ in range(size))
    text = "" if "documents" in work else "\n\n".join(texts)[:size]
    began = time.perf_counter()
    if "old" in work:
        nlp.get_pipe("topic_signature").add_old(documents)
        nlp(texts[0])
    elif "documents" in work:
        sum(1 for _ in nlp.pipe(documents))
    else:
        nlp(text.replace("\n", " ") if "one line" in work else text)
    return time.perf_counter() - began, peak()


def scale(folder: Path) -> Iterator[Row]:
    yield ["work", "size", "s", "s at 10x", "ratio", "MB", "MB at 10x"]
    for work, size in [
        ("Chinese topics, characters", 150_000),
        ("Chinese topics on one line, characters", 150_000),
        ("English summary, characters", 250_000),
        ("English summary by IlpTs.v1, characters", 250_000),
        ("Chinese old documents", 10_000),
        ("Chinese topics by nlp.pipe, documents", 10_000),
    ]:
        (small, memory), (large, more) = (apart(_grown, work, each, folder) for each in (size, 10 * size))
        yield [work, f"{size:,}", f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}", memory, more]


def startup(folder: Path) -> Iterator[Row]:
    def best(*arguments: Any) -> float:
        times = []
        for _ in range(5):
            began = time.perf_counter()
            subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
            times.append(time.perf_counter() - began)
        return min(times)

    examples, floor = Path(__file__).parent.parent / "examples", best("-c", "import spacy")
    yield ["command", "s", "s over `import spacy`"]
    for lang in ("en", "zh"):
        for command, *rest in (["segment"], ["summarize", "--old", examples / lang / "old"]):
            seconds = best("-m", "spacy_topicseg", command, examples / lang / "new", *rest)
            yield [f"{command}, {lang}", f"{seconds:.2f}", f"{seconds - floor:.2f}"]


def storage(folder: Path) -> Iterator[Row]:
    texts = [
        "\n\n".join(each["paragraphs"]) for each in islice(cycle(records(folder, "articles-en-bbc")), 1000)
    ]
    nlp, floor = spacy_topicseg.load("en"), 0.0
    signature = nlp.get_pipe("topic_signature")
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "a.json").write_text(json.dumps(texts))
        steps = {
            "tokenizing, to warm up": lambda: list(map(nlp.make_doc, texts)),
            "tokenizing": lambda: list(map(nlp.make_doc, texts)),
            "add_old": lambda: signature.add_old(texts),
            "annotate_collection": lambda: signature.annotate_collection(texts),
            "to_disk": lambda: signature.to_disk(scratch),
            "from_disk": lambda: signature.from_disk(scratch),
            "reading JSON": lambda: list(spacy_topicseg.read(Path(scratch, "a.json"))),
        }
        yield ["1,000 English articles", "s", "x tokenizing"]
        for name, step in steps.items():
            began = time.perf_counter()
            step()
            seconds = time.perf_counter() - began
            floor = seconds if name == "tokenizing" else floor
            yield from [[name, f"{seconds:.2f}", f"{seconds / floor:.2f}"]] if floor else []


def main() -> None:
    tables = {table.__name__: table for table in (topics, update, scale, startup, storage)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("tables", nargs="*", help=f"some of {', '.join(tables)}; by default, all")
    arguments = parser.parse_args()
    for name in arguments.tables or tables:
        for row in tables[name](arguments.data):
            print("|", " | ".join(row), "|", flush=True)
        print()


if __name__ == "__main__":
    main()
