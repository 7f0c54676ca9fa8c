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


BRIEFS = {
    "en": [
        "The central bank held its main rate at 4% on Thursday. It expects inflation to ease by the autumn.",
        "Norwich beat Hull 3-1 to go top of the league. Their striker scored twice in the second half.",
        "A film about a lighthouse keeper won the festival's top prize. Its director thanked the cast.",
        "A flaw in a popular browser lets hackers steal passwords. Users are urged to install a patch.",
    ],
    "zh": [
        "央行周四宣布维持贷款利率不变。分析师预计，通胀将在秋季回落。",
        "主队昨晚以3比1战胜客队，升至联赛榜首。前锋在下半场连进两球。",
        "一部讲述灯塔看守人的影片获得电影节最高奖。导演在领奖时感谢了全体演员。",
        "卫生部门提醒，流感已进入高发期。老人和儿童应尽早接种疫苗。",
    ],
}
NOTICES = {
    "en": "The water will be off in Block C on Tuesday from 9 to 1.\n\nA plumber is replacing the main valve. "
    "Please fill a kettle beforehand.\n\nIf your taps run brown afterwards, let them run for a minute.",
    "zh": "周二上午九点至下午一点，三号楼暂停供水。\n\n维修人员将更换总阀门，请各位住户提前储水。\n\n"
    "恢复供水后如水质发黄，请先放水一分钟。",
}


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_briefing_is_parted_by_item_and_a_notice_is_not(pipeline, lang):
    briefing, notice = pipeline(lang).pipe(["\n\n".join(BRIEFS[lang]), NOTICES[lang]])
    assert [each.text.strip() for each in briefing.spans["topics"]] == BRIEFS[lang]
    assert len(notice.spans["topics"]) == 1
    outlines = spacy_topicseg.outline(pipeline(lang), [briefing.text, notice.text])
    assert [len(each["topics"]) for each in outlines] == [4, 1]


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("form", ["{n}. {text}", "- {text}", "{text}\n\n---", "{head}\n{text}"])
def test_a_briefings_items_may_be_set_off_in_any_way(pipeline, lang, form):
    heads = {
        "en": ["Rates held", "Norwich go top", "Festival prize", "Browser flaw"],
        "zh": ["利率不变", "主队登顶", "电影节落幕", "流感高发"],
    }
    items = [form.format(n=n + 1, head=heads[lang][n], text=text) for n, text in enumerate(BRIEFS[lang])]
    doc = pipeline(lang)("\n\n".join(items))
    assert [[text in each.text for text in BRIEFS[lang]].count(True) for each in doc.spans["topics"]] == [
        1
    ] * 4
