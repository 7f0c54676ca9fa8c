"""Write test sets of text that no fit has seen: python scripts/held_out.py DATA OUTPUT

The joined sets in DATA mix fitted and held-out articles, so these are joined anew in the same way.
"""

import argparse
import gzip
import json
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from boundary_samples import SHARES
from corpora import HELD_OUT, Corpora, records

from spacy_topicseg.training.samples import Segmented, briefing, dressed

Record = dict[str, Any]


def joined(articles: list[Segmented], lang: str, joiner: str = "\n\n") -> Record:
    segments = [article.paragraphs for article in articles]
    return {
        "id": "+".join(each.id for each in articles),
        "lang": lang,
        "joiner": joiner,
        "segments": segments,
    }


def held_out_sets(corpora: Corpora) -> Iterator[tuple[str, list[Record]]]:
    rng = random.Random(0)
    fudan = [each for each in corpora.articles("zh-fudan") if 2 <= len(each.paragraphs) <= 10]
    groups = ("C5-Education", "C38-Politics", "C3-Art", "C32-Agriculture")
    alike = [pool for group in groups if len(pool := [each for each in fudan if each.group == group]) >= 3]
    multi = [rng.sample(fudan, rng.randint(2, 5)) for _ in range(600)]
    multi += [rng.sample(alike[index % len(alike)], 3) for index in range(160)]
    yield "zh-fudan-multi", [joined(articles, "zh") for articles in multi]
    yield "zh-fudan-single", [joined([article], "zh") for article in fudan]
    yield "zh-fudan-flat", [joined(rng.sample(fudan, rng.randint(2, 4)), "zh", "") for _ in range(200)]
    for name in ("zh-sogou", "en-bbc"):
        pool = corpora.articles(name)
        yield f"{name}-mixed", [joined(rng.sample(pool, rng.randint(1, 6)), name[:2]) for _ in range(600)]
    for name in ("zh-sogou", "en-bbc"):
        pool = corpora.articles(name)
        plain, dress = [briefing(pool, rng) for _ in range(400)], random.Random(1)
        for form, texts in (("briefs", plain), ("set-off", [dressed(each, dress) for each in plain])):
            yield (
                f"{name}-{form}",
                [
                    {"id": str(n), "lang": name[:2], "joiner": "\n\n", "segments": each}
                    for n, each in enumerate(texts)
                ],
            )
    for lang in ("zh", "en"):
        yield f"{lang}-everyday", [joined([each], lang) for each in corpora.everyday(lang)]
    yield "en-choi", records(corpora.folder, "en-choi")
    for name in (*SHARES, "en-wiki-paragraphs"):
        yield name, corpora.sectioned(name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    for name, rows in held_out_sets(Corpora(arguments.data, HELD_OUT)):
        with gzip.open(arguments.output / f"{name}.jsonl.gz", "wt", encoding="utf-8") as file:
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


if __name__ == "__main__":
    main()
