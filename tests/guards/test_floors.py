"""The least that any refit of the shipped models must reach. Unlike the golden results, these never move."""

from itertools import accumulate, permutations, product

import pytest

import spacy_topicseg

REWORDED = {
    "en": [
        "On Monday a gravel barge, driven by a storm, hit a pier of the Harwick bridge and closed it.",
        "Engineers have been asked by the city council to inspect the damaged pier.",
        "Trade has halved, according to shop owners on the south bank.",
    ],
    "zh": [
        "一艘运砂船周一凌晨在暴风雨中撞上桥墩，青岚大桥随即被封闭。",
        "因江水水位过高，周二潜水员没能靠近青岚大桥受损的桥墩。",
        "每天约有1.8万辆汽车从青岚大桥上通过。",
    ],
}
NEWS = {
    "en": [
        "The barge's captain was charged with negligence on Friday.",
        "The army will build a floating footbridge by June.",
        "A diver was injured when a cable snapped under the bridge.",
    ],
    "zh": [
        "运砂船船长周五因涉嫌失职被刑事拘留。",
        "部队将在六月前架设一座浮桥。",
        "一名潜水员因钢缆断裂受伤。",
    ],
}


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_news_ranks_over_reworded_news_and_fills_the_summary(pipeline, story, lang):
    new = [f"{known} {news}" for known, news in zip(REWORDED[lang], NEWS[lang])]
    doc = spacy_topicseg.summarize(pipeline(lang), new, old=story(lang, "old"), budget=3, unit="sentences")
    novelty = {sentence.text.strip(): sentence._.novelty for sentence in doc.sents}
    assert sum(novelty[news] > novelty[known] for news, known in product(NEWS[lang], REWORDED[lang])) >= 8
    assert sum(sentence.text in NEWS[lang] for sentence in doc._.summary_sents) >= 2


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_joined_articles_are_parted_in_nearly_any_order(pipeline, subjects, lang):
    n_exact = 0
    for articles in permutations("\n\n".join(own) + "\n\n" for own in subjects(lang)):
        doc = pipeline(lang)("".join(articles))
        found = [topic.start_char for topic in doc.spans["topics"]]
        n_exact += found == [0, *accumulate(map(len, articles[:-1]))]
    assert n_exact >= 5
