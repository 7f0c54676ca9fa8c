"""Rebuild the shipped weights and tables: python scripts/rebuild.py DATA [STEP ...]"""

import argparse
import re
from collections import Counter
from functools import lru_cache
from pathlib import Path

from boundary_samples import headed_texts, news, table_documents
from chunker_fit import fit_chunker
from corpora import FITTED, N_PARTS, Corpora
from inboxes import fit_link, inboxes_of
from news import articles_by_story
from news_models import NewsModels
from segmenter_fit import fit_segmenter, read
from titled_topics import titled_topics

from spacy_topicseg.segmentation import titles
from spacy_topicseg.text import background, chunker, common_words
from spacy_topicseg.training.background import VECTOR_WIDTH, fit_background
from spacy_topicseg.training.cohesion import segment_layouts
from spacy_topicseg.training.keywords import fit_aptness, fit_titles
from spacy_topicseg.util.archive import SHIPPED, pack


def rebuild_background(corpora: Corpora) -> None:
    """Every model reads these tables, so all must be rebuilt after them."""
    from encoder_vectors import encoder_vectors

    english = (
        news(corpora)[-1] + corpora.sections("en-wiki-sentences") + corpora.sections("en-wiki-paragraphs")
    )
    given = encoder_vectors(
        (" ".join(each.paragraphs) for each in english + corpora.papers()), VECTOR_WIDTH, 3
    )
    tables = fit_background([layout for _, layout in segment_layouts(table_documents(corpora), read)], given)
    (SHIPPED / "background.npz").write_bytes(
        pack(background.FORMAT_VERSION, tables.to_arrays(), compress=True)
    )
    background.shipped_background.cache_clear()


def rebuild_words(corpora: Corpora) -> None:
    """Count each word where it opens no sentence. One that mostly runs on past a stop is an abbreviation."""
    texts = [text for own in articles_by_story(corpora.folder, "en").values() for text in own]
    for name in ("wikipedia", "manuals"):
        texts += (" ".join(each.paragraphs) for each in corpora.sections(f"en-sections-{name}"))
    uses = Counter(word for text in texts for word in re.findall(r"(?<=[a-z,] )[A-Za-z]+\b", text))
    dotted = Counter(word for text in texts for word in re.findall(r"(?<=[a-z,] )[a-z]+(?=\. [a-z\d])", text))
    words = (
        word
        for word, n in uses.items()
        if word.islower() and n >= max(5, 2 * uses[word.title()], 2 * dotted[word] + 1)
    )
    (SHIPPED / common_words.FILE).write_bytes(common_words.packed(words))


def rebuild_segmenter(corpora: Corpora) -> None:
    for name, data in fit_segmenter(corpora).to_shipped_files().items():
        (SHIPPED / name).write_bytes(data)


def rebuild_keywords(corpora: Corpora) -> None:
    cached = lru_cache(2)(read)
    kinds = (((cached(text), cached(heading)) for text, heading in kind) for kind in headed_texts(corpora))
    (SHIPPED / "segmenter_keywords.npz").write_bytes(fit_aptness(kinds))


def rebuild_titles(corpora: Corpora) -> None:
    documents = (each for _, own in titled_topics(corpora, 700) for each in own)
    (SHIPPED / titles.FILE).write_bytes(fit_titles(documents))


def rebuild_phrases(corpora: Corpora) -> None:
    (SHIPPED / "chunker.npz").write_bytes(fit_chunker(corpora.folder).to_bytes(chunker.SCHEMA))


def rebuild_stories(corpora: Corpora) -> None:
    link = fit_link(list(inboxes_of(corpora.folder)), range(N_PARTS))
    (SHIPPED / "stories.npz").write_bytes(link.to_bytes())


def rebuild_news(corpora: Corpora) -> None:
    """Fit on every task. The published figures come from `cross_validate.py`, which repeats these fits."""
    NewsModels(corpora.folder).ship()


def main() -> None:
    steps = {
        "background": rebuild_background,
        "words": rebuild_words,
        "keywords": rebuild_keywords,
        "segmenter": rebuild_segmenter,
        "phrases": rebuild_phrases,
        "titles": rebuild_titles,
        "stories": rebuild_stories,
        "news": rebuild_news,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("steps", nargs="*", help=f"some of {', '.join(steps)}; by default, all")
    arguments = parser.parse_args()
    for step in arguments.steps or steps:
        steps[step](Corpora(arguments.data, FITTED))


if __name__ == "__main__":
    main()
