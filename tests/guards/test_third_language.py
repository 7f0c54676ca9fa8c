"""Refitting on a language that the shipped tables lack, here a made-up one."""

import numpy as np
import pytest
import spacy

import spacy_topicseg
from spacy_topicseg.doc.analysis import analyze
from spacy_topicseg.summarization.candidates.junk import JunkFilter, shipped_filter
from spacy_topicseg.summarization.task import SLIGHT_DOUBT
from spacy_topicseg.text.seams import seam_odds
from spacy_topicseg.training.junk import fit_filter
from spacy_topicseg.training.labelled import Marked

RNG = np.random.default_rng(0)
WORDS = sorted({"".join(RNG.choice(["ka", "zu", "vo", "ri", "nu", "xe", "qo", "bu"], 4)) for _ in range(400)})
COMMON, SUBJECTS = WORDS[:6], np.array_split(WORDS[6:], 20)


def article(rng, subject):
    def sentence():
        words = [*rng.choice(COMMON, 6), *rng.choice(SUBJECTS[subject], 4)]
        return " ".join(rng.permutation(words)).capitalize() + "."

    return [f"{sentence()} {sentence()} {sentence()}" for _ in range(3)]


@pytest.fixture(scope="module")
def refitted(tmp_path_factory):
    rng, nlp, folder = np.random.default_rng(1), spacy_topicseg.load("fi"), tmp_path_factory.mktemp("fi")
    nlp.get_pipe("paragraph_segmenter").fit(
        [article(rng, s) for s in rng.choice(20, 3, replace=False)] for _ in range(40)
    )
    nlp.to_disk(folder)
    return spacy.load(folder)


def test_topics_of_unseen_texts_are_mostly_right(refitted):
    rng, n_right = np.random.default_rng(2), 0
    for _ in range(10):
        articles = ["\n\n".join(article(rng, subject)) for subject in rng.choice(20, 3, replace=False)]
        doc = refitted("\n\n".join(articles))
        n_right += [topic.text for topic in doc.spans["topics"]] == articles
    assert n_right >= 9


def test_the_tables_reach_keywords_and_summaries(refitted, pipeline):
    text = "\n\n".join(article(np.random.default_rng(3), 0))
    plain, doc = pipeline("fi")(text), refitted(text)
    assert set(COMMON) & {word.lower() for word in plain.spans["topics"][0]._.topic_keywords}
    assert not set(COMMON) & {word.lower() for word in doc.spans["topics"][0]._.topic_keywords}
    task = refitted.get_pipe("ilp_update_summarizer").training_example({"new": text, "references": text}).task
    assert not task.background.suited_to(task.layout).is_blank


@pytest.mark.parametrize("lang", ["de", "en"])
def test_news_in_an_unknown_language_is_not_taken_for_junk(pipeline, lang):
    news = [
        "Die Brücke bleibt bis März gesperrt, teilte die Stadt am Donnerstag mit.",
        "Taucher fanden tiefe Risse im Pfeiler.",
        "Eine Fähre verkehrt ab Samstag.",
    ]
    doc = spacy_topicseg.summarize(pipeline(lang), ["Brücke gesperrt\n\n" + " ".join(news)])
    assert [sentence.text for sentence in doc._.summary_sents] == news


def test_a_refitted_filter_is_trusted_in_a_third_language_only_if_it_saw_one(pipeline):
    def refitted_on(lang, texts):
        layouts = [analyze(pipeline(lang).make_doc(text)).layout for text in texts]
        examples = [
            Marked(each, np.arange(len(each.sentences)) % 2.0, str(n)) for n, each in enumerate(layouts)
        ]
        return JunkFilter.from_bytes(fit_filter(examples, shipped_filter()).to_bytes()), layouts[0]

    own, layout = refitted_on("fi", ["\n\n".join(article(np.random.default_rng(n), n)) for n in range(4)])
    other, _ = refitted_on("en", ["The bridge is shut. Follow us for more.", "It rained. Sign up today."])
    assert own(layout).max() > SLIGHT_DOUBT > other(layout).max()


def test_no_front_is_cut_off_a_sentence_in_an_unknown_language(layout_of):
    text = "Taucher fanden am Donnerstag tiefe Risse im Pfeiler unter der alten Brücke. " * 6
    assert not len(seam_odds(layout_of(text, "de"))[0])
