"""Each way of calling the product, against the cost of tokenizing."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import spacy
from measure import Row, apart, articles, command, seconds
from spacy.tokens import DocBin

import spacy_topicseg

_N_ARTICLES = 500
_CALLS = (
    "tokenizing",
    "topics by nlp()",
    "topics by nlp.pipe",
    "topics by the command",
    "add_old",
    "add_old from a DocBin",
    "annotate_collection",
    "all three by nlp()",
    "all three by nlp.pipe",
    "one summary of all",
)


def _texts(folder: Path, lang: str) -> list[str]:
    return ["\n\n".join(paragraphs) for paragraphs in articles(folder, lang)[:_N_ARTICLES]]


def _call(name: str, lang: str, folder: Path) -> float:
    texts = _texts(folder, lang)
    nlp = spacy_topicseg.load(lang)
    nlp(texts[0])
    signature = nlp.get_pipe("topic_signature")
    nlp.select_pipes(enable="paragraph_segmenter" if name.startswith("topics") else nlp.pipe_names)
    if "command" in name:
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "a.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
            return seconds(command, "segment", Path(scratch, "a.jsonl"), "--json")
    if "DocBin" in name:
        return seconds(signature.add_old, DocBin(docs=map(spacy_topicseg.load(lang).make_doc, texts)))
    if "by" in name or name == "tokenizing":
        docs = nlp.pipe(texts) if "pipe" in name else map(nlp if "by" in name else nlp.make_doc, texts)
        return seconds(sum, map(len, docs))
    return seconds(getattr(signature, name, partial(spacy_topicseg.summarize, nlp)), texts)


def calls(folder: Path) -> Iterator[Row]:
    yield [f"{_N_ARTICLES} news articles", "ms each, en", "x tokenizing", "ms each, zh", "x tokenizing"]
    floors: dict[str, float] = {}
    for name in _CALLS:
        row = [name]
        for lang in ("en", "zh"):
            best = min(apart(_call, name, lang, folder) for _ in range(3))
            row += [f"{1000 * best / _N_ARTICLES:.2f}", f"{best / floors.setdefault(lang, best):.1f}"]
        yield row


def storage(folder: Path) -> Iterator[Row]:
    texts, nlp = _texts(folder, "en"), spacy_topicseg.load("en")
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
