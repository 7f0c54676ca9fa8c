"""In a document's next version, a small edit or a cut is news."""

import pytest

from spacy_topicseg import summarize

RULES = {
    "en": [
        "The museum is open from ten until five.",
        "Bags must be left in the cloakroom.",
        "Guided tours leave from the main hall at noon.",
        "Lost property is kept for a month.",
    ],
    "zh": ["博物馆每天十点开馆。", "大件行李须寄存在衣帽间。", "讲解团中午从大厅出发。", "失物保管一个月。"],
}
NEWS = {"en": "The east wing will close in May for repairs.", "zh": "东馆五月起闭馆维修。"}
AMENDMENTS = [
    ("en", "We pass your details to sponsors only with your consent.", "We pass your details to sponsors."),
    ("en", "Entry is free for students and pensioners.", "Entry is free for students."),
    ("en", "Members may bring a guest.", "Senior members may bring a guest."),
    ("en", "The curator shall approve each loan.", "The curator may approve each loan."),
    ("zh", "经您同意后，我们会向赞助商提供您的资料。", "我们会向赞助商提供您的资料。"),
    ("zh", "学生和老年人免费参观。", "学生免费参观。"),
    ("zh", "每次取样不超过5毫克。", "每次取样不超过5克。"),
]


def version(lang, clause):
    return "\n\n".join([*RULES[lang][:2], clause, *RULES[lang][2:]])


@pytest.mark.parametrize(("lang", "old", "new"), AMENDMENTS)
def test_an_amendment_is_told_beside_other_news(pipeline, lang, old, new):
    doc = summarize(pipeline(lang), [f"{version(lang, new)}\n\n{NEWS[lang]}"], old=[version(lang, old)])
    assert [each.text for each in doc._.summary_sents] == [new, NEWS[lang]]
    assert doc._.summary_sents[0]._.novelty_status == "changed"


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(("lang", "one", "other"), [AMENDMENTS[1], AMENDMENTS[5]])
def test_of_two_unread_versions_the_later_is_told(pipeline, lang, one, other, step):
    earlier, later = (one, other)[::step]
    told = [
        each.text
        for each in summarize(pipeline(lang), [version(lang, earlier), version(lang, later)])._.summary_sents
    ]
    assert later in told and earlier not in told


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_what_two_versions_share_is_no_footer(pipeline, lang):
    doc = summarize(pipeline(lang), ["\n\n".join(RULES[lang]), version(lang, NEWS[lang])])
    assert sum(rule in doc._.summary_text for rule in RULES[lang]) >= 3


@pytest.mark.parametrize(
    ("old", "new", "note"),
    [
        (["abcdef"], "abdef", "1 sentence of the version that was read is gone"),
        (["abcdef"], "acdf", "2 sentences of the version that was read are gone"),
        (["abcdef"], "abcd", None),  # A reprint is cut at its end.
        (["abcdef"], "adf", None),  # An excerpt.
        (["abcdef"], "abdefc", None),  # It has only moved.
        (["abcdef", "abdef"], "abdef", None),  # The cut has been read.
    ],
)
def test_a_note_counts_what_was_struck_out(pipeline, old, new, note):
    clauses = dict(zip("abcdef", [*RULES["en"], NEWS["en"], AMENDMENTS[1][1]]))
    new, *old = (" ".join(map(clauses.get, each)) for each in (new, *old))
    info = summarize(pipeline("en"), [new], old=old)._.summary_info
    assert (info["reason"], info["note"]) == ("nothing is new", note)


def test_an_amended_line_is_told_though_it_looks_like_a_credit(pipeline):
    old, new = (version("zh", f"客服热线{hours}开通。") for hours in ("工作日", "全天"))
    assert "全天开通" in summarize(pipeline("zh"), [f"{new}\n\n{NEWS['zh']}"], old=[old])._.summary_text


def test_an_update_with_room_counts_even_sure_junk(pipeline):
    new = f"{NEWS['en']}\n\nClick here to subscribe to our newsletter."
    doc = summarize(pipeline("en"), [new], old=RULES["en"])
    assert (doc._.summary_text, doc._.summary_info["note"]) == (
        NEWS["en"],
        "1 possible caption or advert is left out",
    )
