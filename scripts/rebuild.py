"""Rebuild the shipped weights and tables: python scripts/rebuild.py DATA [segmenter] [summarizer]"""

import argparse
import random
from itertools import chain
from pathlib import Path

from corpora import FITTED, Corpora, at_headings
from summary_tasks import examples_of, fit_on

import spacy_topicseg
from spacy_topicseg.doc.analysis import analyze
from spacy_topicseg.lang.script import is_chinese
from spacy_topicseg.text import background
from spacy_topicseg.text.layout import Layout
from spacy_topicseg.training.cohesion import fit_segmenter
from spacy_topicseg.training.samples import Segmented, joined_articles, varied_documents
from spacy_topicseg.util.archive import SHIPPED, pack

OURS = ["paragraph_segmenter", "topic_signature", "ilp_update_summarizer"]


def rebuild_segmenter(corpora: Corpora) -> None:
    from encoder_vectors import encoder_vectors

    tokenizers = {lang: spacy_topicseg.load(lang, exclude=OURS) for lang in ("zh", "en")}

    def read(text: str) -> Layout:
        return analyze(tokenizers["zh" if is_chinese(text) else "en"](text)).layout

    fudan, sogou = corpora.articles("zh-fudan"), corpora.articles("zh-sogou") + corpora.news("zh-update")
    news = corpora.articles("en-bbc") + corpora.news("en-multidoc")
    essays, reports = corpora.sections("zh-sections"), corpora.sections("zh-gov-reports")
    wiki, wiki_paragraphs = corpora.sections("en-wiki-sentences"), corpora.sections("en-wiki-paragraphs")
    papers, headed = corpora.papers(), at_headings(fudan + sogou)
    english = wiki + wiki_paragraphs + papers
    passages = [Segmented(each.id, [segment[:25]]) for each in english for segment in each.segments]
    rng = random.Random(0)
    # A long document on one subject is one topic; the method cuts very long ones at their sections.
    wholes = [[Segmented(each.id, [each.paragraphs]) for each in pool] for pool in (essays, reports, english)]
    topic = [
        *(
            joined_articles(pool, n, rng)
            for pool, n in ((fudan, 8000), (sogou, 11000), (news, 7000), (passages, 2500))
        ),
        *(varied_documents(pool, n, rng) for pool, n in zip(wholes, (700, 60, 400))),
    ]
    sizes = ((essays, 2600), (reports, 250), (headed, 0), (wiki, 1400), (wiki_paragraphs, 600), (papers, 300))
    section = [
        *(varied_documents(pool, n, rng) for pool, n in sizes),
        *(joined_articles(pool, 250, rng) for pool in (fudan, sogou, news)),
    ]
    # Small sets are listed more than once, to count for more in the cue weights.
    documents = 3 * fudan + sogou + news + essays + 3 * reports + headed + english + wiki_paragraphs
    vectors = encoder_vectors(" ".join(each.paragraphs) for each in news + english)
    method = fit_segmenter(
        documents, {"topic": chain(*topic), "section": chain(*section)}, read, vectors=vectors
    )
    tables = pack(background.FORMAT_VERSION, method.background.to_arrays(), compress=True)
    (SHIPPED / "background.npz").write_bytes(tables)
    (SHIPPED / "segmenter.npz").write_bytes(method.to_bytes(with_background=False))


def rebuild_summarizer(corpora: Corpora) -> None:
    """Fit on every task. The published figures come from `cross_validate.py`, which repeats this fit."""
    (SHIPPED / "summarizer.npz").write_bytes(fit_on(examples_of(corpora.folder)).to_bytes())


def main() -> None:
    steps = {"segmenter": rebuild_segmenter, "summarizer": rebuild_summarizer}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("steps", nargs="*", help=f"some of {', '.join(steps)}; by default, all")
    arguments = parser.parse_args()
    for step in arguments.steps or steps:
        steps[step](Corpora(arguments.data, FITTED))


if __name__ == "__main__":
    main()
