"""How much of what a query asks for BM25 finds in each splitter's chunks: python benchmarks/retrieval.py OUT

OUT is the folder that scripts/held_out.py writes. Each set becomes one text, without its headings. A query is
a document's title with one of its headings, and asks for the text under that heading, if that is short.
"""

import argparse
import gzip
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import semchunk
from langchain_text_splitters import RecursiveCharacterTextSplitter
from scipy.sparse import csc_array

import spacy_topicseg

SETS = ("en-sections-wikipedia", "en-sections-textbooks", "en-sections-manuals")
CAP, READ = 500, 2000  # characters: in a chunk, and of the best chunks in all
Extent = tuple[int, int]


def task(path: Path) -> tuple[str, list[tuple[str, Extent]]]:
    texts, queries, size = [], [], 0
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for record in list(map(json.loads, lines))[:200]:
            for heading, segment in zip(record["headings"], record["segments"]):
                texts.append("\n\n".join(segment) + "\n\n")
                if heading and len(texts[-1]) <= READ:
                    queries.append((f"{record['title']} {heading}", (size, size + len(texts[-1]) - 2)))
                size += len(texts[-1])
    return "".join(texts), queries


def recall(text: str, chunks: list[Extent], queries: list[tuple[str, Extent]]) -> float:
    bags, columns = [Counter(re.findall(r"\w+", text[a:b].lower())) for a, b in chunks], {}
    cells = [
        (row, columns.setdefault(word, len(columns)), n)
        for row, bag in enumerate(bags)
        for word, n in bag.items()
    ]
    row, column, count = np.array(cells).T
    size, spread = np.bincount(row, count), np.bincount(column)[column]
    idf = np.log1p((len(bags) - spread + 0.5) / (spread + 0.5))
    bm25 = csc_array(
        (idf * 2.5 * count / (count + 1.5 * (0.25 + 0.75 * size[row] / size.mean())), (row, column))
    )
    shares = []
    for query, (start, end) in queries:
        scores = bm25[
            :, [columns[word] for word in re.findall(r"\w+", query.lower()) if word in columns]
        ].sum(axis=1)
        left, found = READ, 0
        for a, b in (chunks[index] for index in np.argsort(-scores, kind="stable")[:50]):
            b = min(b, a + left)
            left, found = left - (b - a), found + max(0, min(b, end) - max(a, start))
        shares.append(found / (end - start))
    return 100 * float(np.mean(shares))


def located(text: str, pieces: list[str]) -> Iterator[Extent]:
    end = 0
    for piece in pieces:
        start = text.index(piece, end)
        yield start, (end := start + len(piece))


def splitters() -> dict[str, Callable[[str], list[str]]]:
    def ours(granularity: str) -> Callable[[str], list[str]]:
        nlp = spacy_topicseg.load("en", config={"components.paragraph_segmenter.granularity": granularity})
        return lambda text: [chunk["text"] for chunk in spacy_topicseg.chunks(nlp, [text], CAP)]

    return {
        "spacy-topicseg": ours("topic"),
        "the same, by sections": ours("section"),
        "semchunk": semchunk.chunkerify(len, CAP),
        "LangChain": RecursiveCharacterTextSplitter(chunk_size=CAP, chunk_overlap=0).split_text,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    tasks = [task(parser.parse_args().folder / f"{name}.jsonl.gz") for name in SETS]
    print(f"{'queries':22}", *(f"{len(queries):6}" for _, queries in tasks))
    for name, split in splitters().items():
        print(
            f"{name:22}",
            *(f"{recall(text, list(located(text, split(text))), queries):6.1f}" for text, queries in tasks),
        )


if __name__ == "__main__":
    main()
