"""The same words say something else under another heading, or about another event."""

from itertools import permutations

import pytest

from spacy_topicseg import compare, digest, read, summarize

PAGES = {
    "en": (
        "# Ferries\n\n## Running\n\nKeld to Ardmore\n\n{}## Cancelled\n\n{}Ardmore to Lunt",
        "The night boat to Skerry",
        "Cancelled",
    ),
    "zh": ("供电通知\n\n一、已恢复\n\n青山镇。\n\n{}二、仍停电\n\n{}白沙村。", "河口街道。", "二、仍停电"),
}


def versions(lang):
    page, line, _ = PAGES[lang]
    return page.format(f"{line}\n\n", ""), page.format("", f"{line}\n\n")


@pytest.mark.parametrize("lang", PAGES)
def test_a_line_that_moves_to_another_heading_is_told_with_it(pipeline, lang):
    (old, new), (_, line, heading) = versions(lang), PAGES[lang]
    told = [each.text.strip("# ") for each in summarize(pipeline(lang), [new], old=[old])._.summary_sents]
    assert told == [heading, line]
    result = compare(pipeline(lang), [new], old=[old])
    assert [(each["heading"], each["text"]) for each in result["added"]] == [(heading, line)]


@pytest.mark.parametrize("lang", PAGES)
def test_only_the_last_version_counts(pipeline, lang):
    first, second = versions(lang)
    assert (
        summarize(pipeline(lang), [second], old=[first, second])._.summary_info["reason"] == "nothing is new"
    )
    assert PAGES[lang][1] in summarize(pipeline(lang), [first], old=[first, second])._.summary_text


def test_sections_may_change_places_and_a_reprint_its_headline(pipeline):
    sections = ["## Running\n\nThe day boat.", "## Cancelled\n\nThe night boat."]
    old, new = "\n\n".join(["# Ferries", *sections]), "\n\n".join(["# Boats today", *sections[::-1]])
    doc = summarize(pipeline("en"), [new], old=[old])
    assert [each._.novelty_status for each in doc.sents][1:] == ["known"] * 4


@pytest.mark.parametrize(("date", "status"), [("2031-01-09", "known"), ("2031-03-20", "new")])
def test_a_stock_sentence_is_news_again_after_a_month(pipeline, date, status):
    old = {"text": "Snow has cut off Keld. The pass is closed.", "date": "2031-01-08"}
    new = {"text": "A landslide has buried a farm above Keld. The pass is closed.", "date": date}
    doc = summarize(pipeline("en"), [new], old=[old])
    assert [each._.novelty_status for each in doc.sents] == ["new", status]
    assert ("The pass is closed." in doc._.summary_text) == (status == "new")
    assert not summarize(pipeline("en"), [old | {"date": date}], old=[old])._.summary_sents


def test_lines_do_not_move_when_their_heading_is_renumbered(pipeline):
    page = "# Ferries\n\n## Running\n\nThe day boat.\n\n## {}\n\nThe night boat."
    result = compare(pipeline("en"), [page.format("3. Cancelled")], old=[page.format("2. Cancelled")])
    assert not any("boat" in each["text"] for each in result["added"])


CLAUSES = {
    "en": (
        ["4.1 ", "4.2 ", "4.3 ", "4.4 "],
        "Guests may not keep dogs or cats in any room of the boathouse.",
        "Members pay their mooring fee to the harbour office before the first of May.",
        "The club may move any boat that blocks the slipway or the fuel berth.",
        "Every owner shall insure the boat for at least {} pounds against damage to others.",
    ),
    "zh": (
        ["第一条 ", "第二条 ", "第三条 ", "第四条 "],
        "访客不得在船屋的任何房间内饲养猫狗或者其他宠物。",
        "会员应当在每年五月之前向港口办公室缴纳当年的停泊费用。",
        "俱乐部有权移走任何阻挡滑道或者加油泊位的会员船只。",
        "每位船主应当为自己的船只投保不低于{}元的第三者责任保险。",
    ),
}


@pytest.mark.parametrize("lang", CLAUSES)
def test_clauses_that_are_only_renumbered_are_no_news(pipeline, lang):
    numbers, *clauses = CLAUSES[lang]
    old, new = ("\n\n".join(map(str.__add__, numbers, own)) for own in (clauses[1:], clauses))
    old, new = old.format(5000), new.format(9000)
    doc = summarize(pipeline(lang), [new], old=[old])
    assert [each._.novelty > 0.5 for each in doc.sents] == [True, False, False, True]
    assert "9000" in doc._.summary_text and not any(each in doc._.summary_text for each in clauses[1:3])
    changed = compare(pipeline(lang), [new], old=[old])["changed"]
    assert "9000" in changed[0]["text"] and [each["weight"] for each in changed[1:]] == [0, 0]


def test_a_figure_that_opens_a_paragraph_is_no_clauses_number(pipeline):
    text = "{} 万名学生将在下个月参加全市统一组织的体育考试。\n\n{} 亿元资金已经拨付到各区县用于修缮老旧的校舍。\n\n{} 米以下的儿童今后可以免费乘坐市内所有的公交和地铁。"
    doc = summarize(pipeline("zh"), [text.format(2.1, 6.8, 1.2)], old=[text.format(3.5, 4.2, 1.5)])
    assert [each._.novelty_status for each in doc.sents] == ["changed"] * 3


def test_a_line_moves_to_a_new_heading_though_its_neighbour_is_dropped(pipeline):
    old = "# Ferries\n\n## Running\n\nThe dawn boat.\n\nThe night boat.\n\nThe noon boat."
    new = "# Ferries\n\n## Running\n\nThe noon boat.\n\n## Cancelled\n\nThe night boat."
    assert "The night boat." in summarize(pipeline("en"), [new], old=[old])._.summary_text


def test_a_road_that_moves_between_plain_lists_is_told_with_its_label(pipeline):
    page = "Roads were checked at dawn.\n\nOpen:\nMill Lane\n{}\nClosed:\n{}Quay Road\n\nDrive with care."
    doc = summarize(
        pipeline("en"), [page.format("", "Harbour Street\n")], old=[page.format("Harbour Street\n", "")]
    )
    assert [each.text.strip() for each in doc._.summary_sents] == ["Closed:", "Harbour Street"]


@pytest.mark.parametrize(
    ("lang", "line"), [("en", "Section {} is closed to traffic"), ("zh", "第{}条跑道今天关闭")]
)
def test_a_number_that_is_part_of_its_sentence_is_news(pipeline, lang, line):
    new, old = (line.format(number) + "\n\n" + CLAUSES[lang][1] for number in (4, 3))
    assert compare(pipeline(lang), [new], old=[old])["changed"][0]["weight"] > 0.3


def test_a_whole_sentence_may_come_to_a_section_or_leave_it(pipeline):
    refund = "You may cancel at any time and get all of your money back within thirty days."
    page = "# Plans\n\n## Basic\n\n{}\n\n## Plus\n\nSupport is by phone.\n\n{}"
    one, both, nlp = page.format(refund, ""), page.format(refund, refund), pipeline("en")
    for kind, new, old in (("added", both, one), ("dropped", one, both)):
        result = compare(nlp, [new], old=[old])
        found = [(key, each["heading"], each["text"]) for key in ("added", "dropped") for each in result[key]]
        assert found == [(kind, "Plus", refund)]
    assert [each.text for each in summarize(nlp, [both], old=[one])._.summary_sents] == ["## Plus", refund]
    renamed = both.replace("Plus", "Premium")
    assert refund not in summarize(nlp, [renamed], old=[both])._.summary_text


@pytest.mark.parametrize("labels", [("Closed today:", "Open today:"), ("## Closed", "## Open")])
def test_a_page_may_open_with_its_first_list(pipeline, labels):
    page = "{}\n\n- Oak School\n- {}\n\n{}\n\n- {}\n- Elm School"
    old, new = (page.format(labels[0], a, labels[1], b) for a, b in permutations(["Ash Hall", "Yew Hall"]))
    added = compare(pipeline("en"), [new], old=[old])["added"]
    assert [(each["heading"][:4], each["text"]) for each in added] == [
        ("Clos", "- Yew Hall"),
        ("Open", "- Ash Hall"),
    ]
    told = summarize(pipeline("en"), [new], old=[old])._.summary_text
    assert "Yew Hall" in told and "Ash Hall" in told


@pytest.mark.parametrize(("front", "is_news"), [("SOLD OUT", True), ("POSTPONED", True), ("NEW YORK", False)])
def test_a_status_before_a_dash_is_no_dateline(pipeline, front, is_news):
    old = "The spring concert will be held on Saturday in the park."
    new = f"{front} — {old}"
    assert summarize(pipeline("en"), [new], old=[old])._.summary_text == new * is_news


def dated(*texts):
    return [{"text": text, "date": f"2031-03-0{day}"} for day, text in enumerate(texts, 1)]


@pytest.mark.parametrize(
    ("lang", "closed", "opened"),
    [
        ("en", "All Keld County schools are closed because of snow.", "Classes resume at Keld County schools after the snow."),
        ("zh", "受大雾影响，沿江高速青山段全线封闭。", "大雾消散，沿江高速青山段恢复通行。"),
    ],
)  # fmt: skip
def test_a_notice_that_is_given_out_again_is_news(pipeline, tmp_path, lang, closed, opened):
    nlp, days = pipeline(lang), dated(closed, opened, closed, closed)
    told = [
        [doc._.summary_text for doc in digest(nlp, days[:n], state=tmp_path / "read")]
        for n in (1, 2, 3, 3, 4)
    ]
    assert told == [[closed], [opened], [closed], [], [""]]


def test_a_report_that_comes_late_does_not_revise_a_later_one(pipeline):
    first, second = dated(
        *(f"The death toll from the mill fire has risen to {n}, officials said." for n in (5, 14))
    )
    assert summarize(pipeline("en"), [second], old=[first])[:]._.novelty_status == "changed"
    late = summarize(pipeline("en"), [first], old=[second])[:]
    assert late._.novelty_status == "new" and late._.novelty < 0.5


def test_a_changed_table_is_reported_once(pipeline, tmp_path):
    page, nlp = (
        "# Ferry fares\n\nThe ferry to Keld sails daily.\n\n| Fare | Price |\n|---|---|\n| Adult | {} |",
        pipeline("en"),
    )
    reasons = []
    for price in (5, 7, 7):
        (tmp_path / "fares.md").write_text(page.format(price), encoding="utf-8")
        docs = digest(nlp, read(tmp_path / "fares.md"), state=tmp_path / "read")
        reasons.append([doc._.summary_info["reason"] for doc in docs])
    assert reasons == [[None], ["nothing is new but code or tables"], []]


CLOSED, OPEN = (
    "The Keld bridge is closed because of high winds.",
    "The Keld bridge has reopened after the high winds.",
)


@pytest.mark.parametrize("n_read", [0, 1, 2])
def test_a_notice_may_be_given_out_again_within_a_day(pipeline, tmp_path, n_read):
    notices = [{"text": text, "date": f"2031-03-01T1{n}:00"} for n, text in enumerate([CLOSED, OPEN, CLOSED])]
    digest(pipeline("en"), notices[:n_read], state=tmp_path / "read")
    (doc,) = digest(pipeline("en"), notices, state=tmp_path / "read")
    assert doc._.summary_text.endswith(CLOSED)


@pytest.mark.parametrize("entry", ["{}:00\n{}", "{}:00 There is word from the council. {}"])
def test_a_live_pages_new_entry_may_repeat_an_old_one(pipeline, entry):
    entries = [entry.format(hour, text) for hour, text in ((16, CLOSED), (13, OPEN), (10, CLOSED))]
    doc = summarize(pipeline("en"), ["\n\n".join(entries)], old=["\n\n".join(entries[1:])])
    assert CLOSED in doc._.summary_text and OPEN not in doc._.summary_text
    assert doc._.summary_info["note"] is None or "16:00" not in doc._.summary_info["note"]


@pytest.mark.parametrize("form", ["**{}**", "【{}】", "upper"])
def test_a_label_may_be_set_off_in_any_way(pipeline, form):
    running, cancelled = (
        each.upper() if form == "upper" else form.format(each) for each in ("Running", "Cancelled")
    )
    page = (
        f"Ferries were checked at dawn.\n\n{running}\nKeld to Ardmore\n{{}}{cancelled}\n{{}}Ardmore to Lunt"
    )
    line = "The night boat to Skerry\n"
    doc = summarize(pipeline("en"), [page.format("", line)], old=[page.format(line, "")])
    assert doc._.summary_text == f"{cancelled}\n{line.strip()}"


def test_a_line_moves_though_its_old_heading_is_gone(pipeline):
    old = "# Ferries\n\n## Running\n\nThe day boat.\n\n## Cancelled\n\nThe night boat."
    new = "# Ferries\n\n## Cancelled\n\nThe night boat.\n\nThe day boat."
    assert summarize(pipeline("en"), [new], old=[old])._.summary_text == "## Cancelled\nThe day boat."
