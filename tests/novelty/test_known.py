"""Only a sure copy is withheld."""

import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_topicseg import summarize

with Path(__file__).with_name("pairs.tsv").open(encoding="utf-8") as table:
    PAIRS = [tuple(row.values()) for row in csv.DictReader(table, delimiter="\t")]
FERRY = "Police in Harwick said on Monday that 12 people were injured and 3 were rescued when the ferry hit the old stone bridge."
PAIRS += [
    ("en", "retyped", FERRY, FERRY.upper().replace(" ", "  ")),
    (
        "en",
        "retyped",
        "The mayor did not spend $1,500,000, or 5 per cent.",
        "The mayor didn’t spend $1.5 million, or five percent",
    ),
    ("en", "retyped", "LONDON (Reuters) - The ﬁrst ferry left at dawn.", "The first ferry left at dawn."),
    ("zh", "retyped", "二〇二四年产量为一万二千吨，增长百分之三点五。", "２０２４年产量为12,000吨,增长3.5%"),
    ("en", "news", FERRY, FERRY.replace("Harwick", "Eastfield")),
    ("en", "news", FERRY, FERRY.replace("were injured", "were not injured")),
    ("en", "news", "Harwick Rovers beat Eastfield.", "Eastfield beat Harwick Rovers."),
    ("en", "news", "The river stood at -5 metres on the gauge.", "The river stood at 5 metres on the gauge."),
    ("en", "differs", "The dam is safe?", "The dam is safe."),
    ("en", "differs", "No, deaths were reported.", "No deaths were reported."),
    ("en", "differs", "The tank holds 10⁶ litres.", "The tank holds 106 litres."),
    ("en", "differs", "FALSE — The bridge has collapsed.", "The bridge has collapsed."),
    (
        "en",
        "differs",
        "The mayor has been arrested. That is false, police said.",
        "The mayor has been arrested.",
    ),
    ("zh", "differs", "【不实】大桥已经坍塌并造成十人死亡。", "大桥已经坍塌并造成十人死亡。"),
    ("zh", "differs", "谣言：\n大桥已经坍塌并造成十人死亡。", "大桥已经坍塌并造成十人死亡。"),
    ("zh", "differs", "现场有两三人受伤。", "现场有23人受伤。"),
]


def statuses(doc):
    return [sentence._.novelty_status for sentence in doc.sents]


@pytest.mark.parametrize(("lang", "verdict", "old", "new"), PAIRS)
def test_pairs(pipeline, lang, verdict, old, new):
    doc = summarize(pipeline(lang), [new], old=[old])
    assert doc._.summary_text == ("" if verdict == "retyped" else new)
    if verdict == "retyped":
        assert (statuses(doc), doc._.novelty, doc._.summary_info["reason"]) == (
            ["known"],
            0,
            "nothing is new",
        )
    elif verdict == "reworded":
        assert 0 < doc._.novelty < 0.5
        assert "probably known" in doc._.summary_info["note"]
    elif verdict == "news" and lang != "de":
        assert (statuses(doc), doc._.novelty > 0.5) == (["changed"], True)


WORDS = st.lists(
    st.sampled_from("the dam not was is open for against 3 12 up 大 桥 不 通".split()), min_size=1, max_size=6
)


@given(WORDS, WORDS)
def test_a_sentence_is_known_only_if_its_words_are_the_same(pipeline, old, new):
    doc = summarize(pipeline("zh"), [" ".join(new)], old=[" ".join(old)])
    assert (doc[:]._.novelty_status == "known") == (old == new)


def test_a_copy_is_found_however_common_its_words(pipeline):
    sentence = "The bridge was closed by police."
    others = [f"Bridge {n} is long. Shop {n} closed early. Police counted {n} cars." for n in range(60)]
    assert statuses(summarize(pipeline("en"), [sentence], old=[sentence, *others])) == ["known"]


def test_a_pronoun_is_known_only_after_the_same_sentence(pipeline):
    old = "The mayor took a bribe. He resigned on Monday."
    assert statuses(summarize(pipeline("en"), [old], old=[old])) == ["known", "known"]
    assert (
        statuses(summarize(pipeline("en"), ["The coach lost the final. He resigned on Monday."], old=[old]))[
            1
        ]
        != "known"
    )


def test_today_is_another_day_tomorrow(pipeline):
    def status(date):
        text = "Two climbers died on the ridge today."
        return statuses(
            summarize(
                pipeline("en"), [{"text": text, "date": date}], old=[{"text": text, "date": "2024-05-06"}]
            )
        )

    assert status("2024-05-06") == status(None) == ["known"] != status("2024-05-07")


@pytest.mark.parametrize(
    ("lang", "opened", "closed"),
    [
        ("en", "The bridge is open.", "The bridge is closed."),
        ("en", "The harbour road is open to traffic.", "The harbour road is closed to traffic."),
        ("zh", "青岚大桥现已开放通行。", "青岚大桥现已禁止通行。"),
    ],
)
def test_what_was_overturned_is_news_again(pipeline, lang, opened, closed):
    def status(new, old):
        return statuses(summarize(pipeline(lang), new, old=old))

    assert status([opened], [opened, closed]) == ["changed"]
    assert status([opened], [closed, opened]) == status([opened], [opened, closed, opened]) == ["known"]
    assert status([opened, closed], [opened, closed]) == ["known", "known"]
    monday, tuesday = {"text": opened, "date": "2024-05-06"}, {"text": closed, "date": "2024-05-07"}
    assert status([opened], [tuesday, monday]) == ["changed"]
    assert status([monday], [monday, tuesday]) == ["known"]


def test_a_reprint_does_not_bring_back_an_old_figure(pipeline, story):
    article, later = (
        story("en", "old")[0],
        "The bridge carries about 25,000 vehicles a day across the Lenn river.",
    )
    assert summarize(pipeline("en"), [article], old=[article, later])._.summary_text == ""
    revised = article.replace("18,000", "25,000")
    assert "18,000" in summarize(pipeline("en"), [article], old=[article, revised])._.summary_text
