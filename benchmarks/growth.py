"""How time and memory grow with the input."""

import json
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

import contenders
from measure import Row, apart, article_texts, articles, command, inbox, peak, seconds

import spacy_topicseg


def _documents(folder: Path, n: int) -> Iterator[str]:
    """No corpus here has so many articles, so each is three paragraphs drawn at random, and a new word."""
    rng, paragraphs = random.Random(0), [text for own in articles(folder, "zh") for text in own]
    return ("\n".join(rng.choices(paragraphs, k=3)) + f"（编号 N{index}）" for index in range(n))


def _unrepeated(folder: Path, n: int) -> Iterator[str]:
    """Yield texts of 300 words drawn at random, so that nearly every phrase is new and has to be kept."""
    rng, words = random.Random(0), " ".join(text for own in articles(folder, "en") for text in own).split()
    return (" ".join(rng.choices(words, k=300)) for _ in range(n))


def _on_text(work: str, size: int, folder: Path) -> tuple[float, str]:
    lang = "en" if work.startswith("English") else "zh"
    texts = article_texts(folder, lang)
    config = {contenders.SUMMARIZER: "spacy_topicseg.IlpTs.v1"} if "IlpTs" in work else {}
    nlp = spacy_topicseg.load(lang, config=config, enable=["paragraph_segmenter"] if "topics" in work else ())
    nlp(texts[0])
    text = "\n\n".join(texts)[:size]
    return seconds(nlp, text.replace("\n", " ") if "one line" in work else text), peak()


def _on_documents(work: str, size: int, folder: Path) -> tuple[float, str]:
    lang = "en" if work.startswith("English") else "zh"
    documents = (_unrepeated if lang == "en" else _documents)(folder, size)
    if "command" in work:
        with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
            file.writelines(json.dumps({"text": text}) + "\n" for text in documents)
            file.flush()
            return seconds(command, "segment", file.name, "--json"), peak()
    if "old" in work:
        return seconds(spacy_topicseg.load(lang).get_pipe("topic_signature").add_old, documents), peak()
    nlp = spacy_topicseg.load(lang, enable="paragraph_segmenter")
    return seconds(sum, map(len, nlp.pipe(documents))), peak()


def scale(folder: Path) -> Iterator[Row]:
    yield ["work", "size", "s", "s at 10x", "ratio", "MB", "MB at 10x"]
    for work, size, run in [
        ("Chinese topics, characters", 150_000, _on_text),
        ("Chinese topics on one line, characters", 150_000, _on_text),
        ("English summary, characters", 250_000, _on_text),
        ("English summary by IlpTs.v1, characters", 250_000, _on_text),
        ("Chinese old documents", 10_000, _on_documents),
        ("English old documents with no repeated phrases", 10_000, _on_documents),
        ("Chinese topics by nlp.pipe, documents", 10_000, _on_documents),
        ("Chinese topics by the command, documents", 10_000, _on_documents),
    ]:
        (small, memory), (large, more) = (apart(run, work, each, folder) for each in (size, 10 * size))
        yield [work, f"{size:,}", f"{small:.2f}", f"{large:.2f}", f"{large / small:.1f}", memory, more]


def _against_old(size: int, folder: Path) -> tuple[float, float]:
    nlp, texts = spacy_topicseg.load("zh"), article_texts(folder, "zh")[:300]
    signature = nlp.get_pipe("topic_signature")
    signature.add_old(_documents(folder, size))
    list(map(nlp, texts))

    def follow() -> None:
        for text in texts:
            signature.add_old([nlp(text)])

    return seconds(list, map(signature, map(nlp.make_doc, texts))) / len(texts), seconds(follow) / len(texts)


def old_size(folder: Path) -> Iterator[Row]:
    yield ["old documents", "ms to score an article", "ms to summarize it and add it"]
    for size in (10, 1000, 100_000):
        yield [f"{size:,}", *(f"{1000 * each:.1f}" for each in apart(_against_old, size, folder))]


def _digest(n_read: int, n_new: int, folder: Path) -> tuple[float, str]:
    """Time a run over a folder, of which a state has read a part."""
    with tempfile.TemporaryDirectory() as scratch:
        texts, files = inbox(folder, n_read + n_new), Path(scratch, "inbox")
        options = "--state", Path(scratch, "state.db"), "--json"
        files.mkdir()
        for number, text in enumerate(texts):
            if n_read and number == n_read:
                # Taking them as old spares their summaries.
                apart(command, "digest", files / "a0.txt", "--old", files, *options)
                apart(command, "digest", files, *options)
            Path(files, f"a{number}.txt").write_text(text, encoding="utf-8")
        return apart(_timed_command, "digest", files, *options)


def _timed_command(*arguments: object) -> tuple[float, str]:
    command("digest", Path(__file__).parent.parent / "examples/en/old")  # Start-up is timed elsewhere.
    return seconds(command, *arguments), peak()


def digest(folder: Path) -> Iterator[Row]:
    yield ["files read", "new files", "s", "MB"]
    for sizes in ((0, 2000), (0, 20_000), (50_000, 100)):
        time, memory = _digest(*sizes, folder)
        yield [*(f"{size:,}" for size in sizes), f"{time:.1f}", memory]
