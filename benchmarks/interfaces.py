"""Each way of calling the product, against the cost of tokenizing."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import spacy
from measure import Row, apart, article_texts, command, seconds
from spacy.language import Language
from spacy.tokens import Doc, DocBin

import spacy_topicseg

_N_ARTICLES = 300


def _by_command(nlp: Language, texts: list[str]) -> float:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "a.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
        return seconds(command, "segment", Path(scratch, "a.jsonl"), "--json")


def _from_doc_bin(nlp: Language, texts: list[str]) -> float:
    docs = map(spacy_topicseg.load(nlp.lang).make_doc, texts)
    return seconds(nlp.get_pipe("topic_signature").add_old, DocBin(docs=docs))


def _drawn(docs: Iterator[Doc]) -> float:
    return seconds(sum, map(len, docs))


def _for_topics(nlp: Language) -> Language:
    nlp.select_pipes(enable="paragraph_segmenter")
    return nlp


_CALLS: dict[str, Callable[[Language, list[str]], float]] = {
    "tokenizing": lambda nlp, texts: _drawn(map(nlp.make_doc, texts)),
    "topics by nlp()": lambda nlp, texts: _drawn(map(_for_topics(nlp), texts)),
    "topics by nlp.pipe": lambda nlp, texts: _drawn(_for_topics(nlp).pipe(texts)),
    "topics by the command": _by_command,
    "add_old": lambda nlp, texts: seconds(nlp.get_pipe("topic_signature").add_old, texts),
    "add_old from a DocBin": _from_doc_bin,
    "annotate_collection": lambda nlp, texts: seconds(
        nlp.get_pipe("topic_signature").annotate_collection, texts
    ),
    "all three by nlp()": lambda nlp, texts: _drawn(map(nlp, texts)),
    "all three by nlp.pipe": lambda nlp, texts: _drawn(nlp.pipe(texts)),
    "one summary of all": partial(seconds, spacy_topicseg.summarize),
    "compare, half with half": lambda nlp, texts: seconds(
        partial(spacy_topicseg.compare, old=texts[1::2]), nlp, texts[::2]
    ),
    "group": partial(seconds, spacy_topicseg.group),
    "chunks": lambda nlp, texts: seconds(list, spacy_topicseg.chunks(nlp, texts)),
    "outline": partial(seconds, spacy_topicseg.outline),
}


def _call(name: str, lang: str, folder: Path) -> float:
    texts, nlp = article_texts(folder, lang)[:_N_ARTICLES], spacy_topicseg.load(lang)
    nlp(texts[0])
    return _CALLS[name](nlp, texts)


def calls(folder: Path) -> Iterator[Row]:
    yield [f"{_N_ARTICLES} news articles", "ms each, en", "x tokenizing", "ms each, zh", "x tokenizing"]
    floors: dict[str, float] = {}
    for name in _CALLS:
        row = [name]
        for lang in ("en", "zh"):
            best = min(apart(_call, name, lang, folder) for _ in range(2))
            row += [f"{1000 * best / _N_ARTICLES:.2f}", f"{best / floors.setdefault(lang, best):.1f}"]
        yield row


def storage(folder: Path) -> Iterator[Row]:
    texts, nlp = article_texts(folder, "en")[:_N_ARTICLES], spacy_topicseg.load("en")
    signature = nlp.get_pipe("topic_signature")
    floor = seconds(list, map(nlp.make_doc, texts))
    signature.add_old(texts)
    yield [f"{_N_ARTICLES} English articles as the old collection", "ms", "x tokenizing"]
    with tempfile.TemporaryDirectory() as scratch:
        for name, step in {
            "saving the counts": signature.to_disk,
            "loading the counts": signature.from_disk,
            "saving the pipeline": nlp.to_disk,
            "loading the pipeline": spacy.load,
        }.items():
            best = min(seconds(step, scratch) for _ in range(3))
            yield [name, f"{1000 * best:.0f}", f"{best / floor:.2f}"]


def startup(folder: Path) -> Iterator[Row]:
    examples = Path(__file__).parent.parent / "examples"
    commands = {"import spacy": ["-c", "import spacy"]}
    for lang in ("en", "zh"):
        for name, *rest in (["segment"], ["summarize", "--old", examples / lang / "old"]):
            commands[f"{name}, {lang}"] = ["-m", "spacy_topicseg", name, examples / lang / "new", *rest]
    run = partial(subprocess.run, check=True, capture_output=True)
    rounds = [[seconds(run, [sys.executable, *each]) for each in commands.values()] for _ in range(7)]
    best = list(map(min, zip(*rounds)))
    yield ["command", "s", "s over `import spacy`"]
    yield from ([name, f"{own:.2f}", f"{own - best[0]:.2f}"] for name, own in zip(commands, best))
