"""What the tables share: a fresh process, a clock, peak memory, and articles to work on."""

import multiprocessing
import os
import random
import re
import resource
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stdout
from itertools import islice, product
from pathlib import Path
from typing import Any

from corpora import records

Row = list[str]


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def seconds(function: Callable[..., Any], *arguments: Any) -> float:
    began = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - began


def peak() -> str:
    """Return this process's peak memory in MB. Linux's `ru_maxrss` would count the parent's too."""
    status = Path("/proc/self/status")
    if not status.exists():
        return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.0f}"
    return f"{int(status.read_text().split('VmHWM:')[1].split()[0]) / 2**10:.0f}"


def articles(folder: Path, lang: str) -> list[list[str]]:
    """Return news articles, each as its paragraphs."""
    name = "articles-en-bbc" if lang == "en" else "articles-zh-sogou"
    return [record["paragraphs"] for record in records(folder, name)]


def article_texts(folder: Path, lang: str) -> list[str]:
    return ["\n\n".join(paragraphs) for paragraphs in articles(folder, lang)]


def inbox(folder: Path, n: int) -> list[str]:
    """Return English articles, shuffled. Once the corpora run out, they recur with other names."""
    tasks = (task for name in ("en-update", "en-multidoc", "en-single") for task in records(folder, name))
    texts = [each["text"] for task in tasks for each in task["new"] + task.get("old", [])]
    texts = list(dict.fromkeys(texts + article_texts(folder, "en")))
    size = len(texts)
    for ending in islice(product("aeiou", "knrst"), n // size):
        texts += [
            re.sub(r"(?<=[a-z,] )[A-Z][a-z]{2,}", rf"\g<0>{''.join(ending)}", text) for text in texts[:size]
        ]
    return random.Random(0).sample(texts, n)


def command(*arguments: Any) -> None:
    """Run `topicseg` in this process, with its output dropped."""
    from spacy_topicseg.cli import main

    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        try:
            main(list(map(str, arguments)))
        except SystemExit as stop:
            if stop.code:
                sys.exit(f"topicseg {arguments} failed")
