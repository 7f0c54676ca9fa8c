"""Each contender as a function that does its set-up, and returns the function to time.

A segmenter takes a text and returns the offset of each topic. A summarizer takes a task and returns its
text. Peers get the fastest fair set-up: models are loaded once, and NLTK's slow tokenizers are replaced.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from functools import cache, partial
from itertools import accumulate, zip_longest
from typing import Any

import sentencex
import spacy
import Stemmer
from spacy.lang.en.stop_words import STOP_WORDS

Task = dict[str, Any]
SEGMENTER = "components.paragraph_segmenter.method.@misc"
SUMMARIZER = "components.ilp_update_summarizer.method.@misc"


def our_topics(method: str, lang: str) -> Callable[[str], list[int]]:
    import spacy_topicseg

    nlp = spacy_topicseg.load(
        lang, config={SEGMENTER: f"spacy_topicseg.{method}.v1"}, enable="paragraph_segmenter"
    )

    def segment(text: str) -> list[int]:
        doc = nlp(text)
        return [topic.start_char for topic in doc.spans["topics"]]

    return segment


def our_tokenizer(lang: str) -> Callable[[Any], None]:
    import spacy_topicseg

    return _tokenizing(spacy_topicseg.load(lang))


def stock_tokenizer(lang: str) -> Callable[[Any], None]:
    return _tokenizing(spacy.blank(lang))


def _tokenizing(nlp: spacy.Language) -> Callable[[Any], None]:
    def tokenize(item: str | Task) -> None:
        for text in [item] if isinstance(item, str) else [each["text"] for each in item["new"] + item["old"]]:
            nlp.make_doc(text)

    return tokenize


def text_tiling(lang: str) -> Callable[[str], list[int]]:
    from nltk.tokenize import TextTilingTokenizer

    tiler = TextTilingTokenizer(stopwords=STOP_WORDS)

    def segment(text: str) -> list[int]:
        try:
            return [0, *accumulate(map(len, tiler.tokenize(text)[:-1]))]
        except ValueError:  # It refuses a short text.
            return [0]

    return segment


def semantic_chunker(lang: str) -> Callable[[str], list[int]]:
    from chonkie import SemanticChunker, SentenceTransformerEmbeddings

    model = SentenceTransformerEmbeddings("sentence-transformers/all-MiniLM-L6-v2")
    # Its default threshold makes chunks of a few sentences; a low one makes far fewer cuts.
    chunker = SemanticChunker(model, threshold=0.2, chunk_size=10**5)
    return lambda text: [chunk.start_index for chunk in chunker(text)]


def our_summary(method: str, lang: str) -> Callable[[Task], str]:
    import spacy_topicseg

    nlp = spacy_topicseg.load(lang, config={SUMMARIZER: f"spacy_topicseg.{method}.v1"})
    return lambda task: (
        spacy_topicseg.summarize(nlp, task["new"], old=task["old"], budget=task["budget"])._.summary_text
    )


def _filled(sentences: Iterable[str], budget: int) -> str:
    taken = []
    for sentence in sentences:
        if (size := len(sentence.split())) <= budget:
            taken.append(sentence)
            budget -= size
    return " ".join(taken)


def lead(lang: str) -> Callable[[Task], str]:
    def summarize(task: Task) -> str:
        rounds = zip_longest(*(sentencex.segment(lang, each["text"]) for each in task["new"]), fillvalue="")
        return _filled((sentence for own in rounds for sentence in own), task["budget"])

    return summarize


class _SumyTokenizer:
    language = "english"
    to_sentences = staticmethod(partial(sentencex.segment, "en"))
    to_words = staticmethod(re.compile(r"[^\W\d_]+").findall)


def sumy(module: str, name: str, lang: str) -> Callable[[Task], str]:
    from importlib import import_module

    from sumy.parsers.plaintext import PlaintextParser

    summarizer = getattr(import_module(f"sumy.summarizers.{module}"), name)(
        cache(Stemmer.Stemmer("en").stemWord)
    )
    summarizer.stop_words = STOP_WORDS

    def summarize(task: Task) -> str:
        parser = PlaintextParser.from_string(
            "\n\n".join(each["text"] for each in task["new"]), _SumyTokenizer()
        )
        ranked: list[Any] = []
        # sumy hands a callable count the sentences in order of rank.
        summarizer(parser.document, lambda infos: ranked.extend(infos) or [])
        return _filled((str(info.sentence) for info in ranked), task["budget"])

    return summarize


def text_rank(lang: str) -> Callable[[Task], str]:
    with redirect_stdout(None):  # It prints a path.
        import pytextrank  # noqa: F401

    nlp = spacy.load("en_core_web_sm")
    nlp.add_pipe("textrank")

    def summarize(task: Task) -> str:
        doc = nlp("\n\n".join(each["text"] for each in task["new"]))
        return _filled((each.text for each in doc._.textrank.summary(limit_sentences=20)), task["budget"])

    return summarize


_STOCK = {"spaCy's tokenizer alone": stock_tokenizer}
OUR_SEGMENTERS = {
    "our tokenizer alone": our_tokenizer,
    "spacy-topicseg": partial(our_topics, "Cohesion"),
    "FuChen.v1": partial(our_topics, "FuChen"),
}
SEGMENTERS = {
    **_STOCK,
    **OUR_SEGMENTERS,
    "NLTK TextTiling": text_tiling,
    "chonkie SemanticChunker": semantic_chunker,
}
SUMMARIZERS = {
    **_STOCK,
    "our tokenizer alone": our_tokenizer,
    "spacy-topicseg": partial(our_summary, "Salience"),
    "IlpTs.v1": partial(our_summary, "IlpTs"),
    "Mmr.v1": partial(our_summary, "Mmr"),
    "lead sentences": lead,
    "sumy SumBasic": partial(sumy, "sum_basic", "SumBasicSummarizer"),
    "sumy TextRank": partial(sumy, "text_rank", "TextRankSummarizer"),
    "sumy LexRank": partial(sumy, "lex_rank", "LexRankSummarizer"),
    "pytextrank": text_rank,
}
