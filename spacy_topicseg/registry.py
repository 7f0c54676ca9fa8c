"""Everything that spaCy finds by entry point.

spaCy imports this module for every pipeline, ours or not. So each function imports what it needs.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.util import registry

from .doc.results import DEFAULT_ALPHA, SIGNATURE, SUMMARY, TOPICS

# Each component marks sentences only where nothing else does, so none claims `doc.sents`.
_STRUCTURE = ["doc.spans", "token.is_sent_start"]


@Language.factory(
    "paragraph_segmenter",
    default_config={
        "method": {"@misc": "spacy_topicseg.Cohesion.v1"},
        "granularity": "topic",
        "n_topics": None,
        "max_length": None,
        "spans_key": TOPICS,
        "scorer": {"@scorers": "spacy_topicseg.topic_scorer.v1"},
    },
    default_score_weights={"topics_f": 1.0, "topics_pk": 0.0, "topics_windowdiff": 0.0},
    assigns=[*_STRUCTURE, "span._.topic_keywords", "span._.topic_confidence", "doc._.paragraph_similarity"],
)
def make_segmenter(
    nlp: Language,
    name: str,
    method: Callable,
    granularity: str,
    n_topics: int | None,
    max_length: int | None,
    spans_key: str,
    scorer: Callable | None,
) -> Any:
    from .components.segmenter import ParagraphSegmenter
    from .segmentation.split import Splitter

    return ParagraphSegmenter(
        nlp, name, method, Splitter(granularity, n_topics, max_length), spans_key, scorer
    )


@Language.factory(
    "topic_signature",
    default_config={"alpha": DEFAULT_ALPHA, "spans_key": SIGNATURE},
    assigns=[
        *_STRUCTURE,
        *(f"doc._.{name}" for name in ("topic_signature", "novel_phrases", "novelty", "signature_weight")),
        *(f"span._.{name}" for name in ("novelty", "novelty_status", "signature_weight")),
    ],
)
def make_signature(nlp: Language, name: str, alpha: float, spans_key: str) -> Any:
    from .components.signature import TopicSignature

    return TopicSignature(nlp, name, alpha, spans_key)


@Language.factory(
    "ilp_update_summarizer",
    default_config={
        "method": {"@misc": "spacy_topicseg.Salience.v1"},
        "filter": {"@misc": "spacy_topicseg.JunkFilter.v1"},
        "budget": None,
        "unit": None,
        "query": None,
        "solver": "HiGHS",
        "time_limit": 10.0,
        "spans_key": SUMMARY,
        "topics_key": TOPICS,
        "signature_key": SIGNATURE,
    },
    assigns=[*_STRUCTURE, "doc._.summary_sents", "doc._.summary_text", "doc._.summary_info"],
)
def make_summarizer(
    nlp: Language,
    name: str,
    method: Callable,
    filter: Callable | None,
    budget: int | float | None,
    unit: str | None,
    query: str | None,
    solver: str,
    time_limit: float,
    spans_key: str,
    topics_key: str,
    signature_key: str,
) -> Any:
    from .components.summarizer import UpdateSummarizer
    from .summarization.ilp.solver import Solver

    return UpdateSummarizer(
        nlp,
        name,
        method,
        junk_filter=filter,
        budget=budget,
        unit=unit,
        query=query,
        solver=Solver(solver, time_limit),
        spans_key=spans_key,
        topics_key=topics_key,
        signature_key=signature_key,
    )


@registry.misc("spacy_topicseg.Cohesion.v1")
def make_cohesion() -> Callable:
    from .segmentation.cohesion.method import shipped_cohesion

    return shipped_cohesion()


@registry.misc("spacy_topicseg.FuChen.v1")
def make_fu_chen(
    max_mean_before: float = 0.20,
    max_to_candidate: float = 0.30,
    min_mean_after: float = 0.40,
    min_count: int = 3,
) -> Callable:
    from .segmentation.fu_chen import FuChen

    return FuChen(max_mean_before, max_to_candidate, min_mean_after, min_count)


@registry.misc("spacy_topicseg.Salience.v1")
def make_salience() -> Callable:
    from .summarization.salience.method import shipped_salience

    return shipped_salience()


@registry.misc("spacy_topicseg.JunkFilter.v1")
def make_junk_filter() -> Callable:
    from .summarization.candidates.junk import shipped_filter

    return shipped_filter()


@registry.misc("spacy_topicseg.IlpTs.v1")
def make_ilp_ts(
    delta: float = 0.2,
    min_representativeness: float = 1.0,
    min_diversity: float = 0.5,
    min_length: float = 0.5,
    max_sentences: int = 20,
) -> Callable:
    from .summarization.ilp_ts import IlpTs

    return IlpTs(delta, min_representativeness, min_diversity, min_length, max_sentences)


@registry.misc("spacy_topicseg.Mmr.v1")
def make_mmr(relevance_weight: float = 0.7) -> Callable:
    from .summarization.mmr import Mmr

    return Mmr(relevance_weight)


@registry.scorers("spacy_topicseg.topic_scorer.v1")
def make_topic_scorer() -> Callable:
    from .components.scorer import score_topics

    return score_topics


@registry.tokenizers("spacy_topicseg.JiebaTokenizer.v1")
def make_jieba_tokenizer() -> Callable:
    from .text.tokenizers import JiebaTokenizer

    return lambda nlp: JiebaTokenizer(nlp.vocab)


@registry.callbacks("spacy_topicseg.tune_tokenizer.v1")
def make_tokenizer_tuner() -> Callable:
    from .text.tokenizers import tune_tokenizer

    return tune_tokenizer


@registry.misc("spacy_topicseg.pkuseg_model_of.v1")
def make_pkuseg_path(pipeline: str) -> str:
    from .text.tokenizers import pkuseg_model_of

    return pkuseg_model_of(pipeline)
