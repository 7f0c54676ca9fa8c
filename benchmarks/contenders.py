"""Each contender as a function that does its set-up, and returns the function to time.

A segmenter takes a text and returns the offset of each topic. A summarizer takes a task and returns its
text. Peers get the fastest fair set-up: models are loaded once, and NLTK's slow tokenizers are replaced.
"""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from functools import cache, partial
from itertools import accumulate, zip_longest
from typing import Any, NamedTuple

import sentencex
import spacy
import Stemmer
from spacy.lang.en.stop_words import STOP_WORDS

Task = dict[str, Any]
SEGMENTER = "components.paragraph_segmenter.method.@misc"
SUMMARIZER = "components.ilp_update_summarizer.method.@misc"


CHUNK = 500


class AtOnce(NamedTuple):
    """A contender that takes all the items in one call."""

    run: Callable[[list[Any]], list[Any]]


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


def _chonkie(**settings: Any) -> Callable[[str], list[int]]:
    """On static vectors, as its users run it.

    STATIC_MODEL may name a model2vec model other than its default.
    """
    from chonkie import Model2VecEmbeddings, SemanticChunker

    model = Model2VecEmbeddings(os.environ.get("STATIC_MODEL", "minishlab/potion-base-32M"))
    chunker = SemanticChunker(model, **settings)
    return lambda text: [chunk.start_index for chunk in chunker(text)]


def semantic_chunker(lang: str) -> Callable[[str], list[int]]:
    # Its default threshold makes chunks of a few sentences; a low one makes far fewer cuts.
    return _chonkie(threshold=0.2, chunk_size=10**5)


def our_piped_topics(lang: str) -> AtOnce:
    import spacy_topicseg

    nlp = spacy_topicseg.load(lang, enable="paragraph_segmenter")
    return AtOnce(
        lambda texts: [[topic.start_char for topic in doc.spans["topics"]] for doc in nlp.pipe(texts)]
    )


def our_chunks(lang: str) -> Callable[[str], list[Any]]:
    import spacy_topicseg

    nlp = spacy_topicseg.load(lang, enable="paragraph_segmenter")
    return lambda text: list(spacy_topicseg.chunks(nlp, [text], max_length=CHUNK))


def semantic_chunks(lang: str) -> Callable[[str], list[int]]:
    return _chonkie(chunk_size=CHUNK // 4)  # It counts word pieces.


def recursive_chunks(lang: str) -> Callable[[str], list[str]]:
    from langchain_text_splitters import RecursiveCharacterTextSplitter

    return RecursiveCharacterTextSplitter(chunk_size=CHUNK, chunk_overlap=0).split_text


def semchunk_chunks(lang: str) -> Callable[[str], Any]:
    import semchunk

    return semchunk.chunkerify(len, CHUNK)


def our_groups(lang: str) -> Callable[[list[str]], list[Any]]:
    import spacy_topicseg

    nlp = spacy_topicseg.load(lang)
    return lambda texts: spacy_topicseg.group(nlp, texts)


def tf_idf_groups(lang: str) -> Callable[[list[str]], Any]:
    from sklearn.cluster import AgglomerativeClustering
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.metrics.pairwise import cosine_distances

    linkage = AgglomerativeClustering(None, metric="precomputed", linkage="average", distance_threshold=0.85)
    vectorizer = TfidfVectorizer(stop_words="english", sublinear_tf=True)
    return lambda texts: linkage.fit_predict(cosine_distances(vectorizer.fit_transform(texts)))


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
    "spacy-topicseg": our_piped_topics,
    "the same by nlp()": partial(our_topics, "Cohesion"),
    "FuChen.v1": partial(our_topics, "FuChen"),
}
SEGMENTERS = {
    **_STOCK,
    **OUR_SEGMENTERS,
    "NLTK TextTiling": text_tiling,
    "chonkie SemanticChunker": semantic_chunker,
}
CHUNKERS = {
    "spacy-topicseg": our_chunks,
    "chonkie SemanticChunker": semantic_chunks,
    "LangChain's recursive splitter": recursive_chunks,
    "semchunk": semchunk_chunks,
}
GROUPERS = {"spacy-topicseg": our_groups, "scikit-learn": tf_idf_groups}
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
