import textwrap

import pytest

from spacy_topicseg.lang import rules_for
from spacy_topicseg.text.headings import find_headings
from spacy_topicseg.text.paragraphs import paragraph_texts


def wrapped(paragraph, lang, columns, indent=""):
    if lang == "en":
        return textwrap.fill(paragraph, columns, initial_indent=indent)
    text = indent + paragraph
    return "\n".join(text[start : start + columns // 3] for start in range(0, len(text), columns // 3))


INDENT = {"en": "    ", "zh": "\u3000\u3000"}
FORMS = {
    "single newlines": lambda ps, lang: "\n".join(ps),
    "CRLF": lambda ps, lang: "\r\n\r\n".join(ps) + "\r\n",
    "CR": lambda ps, lang: "\r".join(ps),
    "indents": lambda ps, lang: "\n".join("\u3000\u3000" + p for p in ps),
    "spaces on blank lines": lambda ps, lang: "\n \n\n".join(ps),
    "wrapped, blank lines": lambda ps, lang: "\n\n".join(wrapped(p, lang, 72) for p in ps),
    "wrapped narrowly": lambda ps, lang: "\n\n".join(wrapped(p, lang, 40) for p in ps),
    "wrapped, indents": lambda ps, lang: "\n".join(wrapped(p, lang, 60, INDENT[lang]) for p in ps),
    "wrapped, CRLF": lambda ps, lang: "\n\n".join(wrapped(p, lang, 80) for p in ps).replace("\n", "\r\n"),
}


def squeezed(spans):
    return ["".join(span.text.split()) for span in spans]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", ["en", "zh", "blank:zh"])
def test_every_form_of_a_text_gives_the_same_result(pipeline, subjects, name, form):
    lang = name[-2:]
    paragraphs = [paragraph for subject in subjects(lang) for paragraph in subject]
    clean, doc = pipeline(name)("\n\n".join(paragraphs)), pipeline(name)(FORMS[form](paragraphs, lang))
    assert squeezed(doc.spans["paragraphs"]) == ["".join(p.split()) for p in paragraphs]
    assert squeezed(doc.sents) == squeezed(clean.sents)
    assert squeezed(doc.spans["topics"]) == squeezed(clean.spans["topics"])
    assert squeezed(doc._.summary_sents) == squeezed(clean._.summary_sents)


def test_a_list_of_headlines_is_not_a_wrapped_paragraph(layout_of):
    lines = [
        "Storm closes the Harwick bridge",
        "Rovers reach their first cup final",
        "Frost ruins the apple harvest",
    ]
    assert layout_of("\n".join(lines) + "\nThat was the news of today.").sentences.opens_paragraph.sum() == 4


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (["一、经济形势", "经济增长了。"], [True, False]),
        (["## Is it safe?", "Yes."], [True, False]),
        (["Title", "2.1 Method", "We mixed it."], [True, True, False]),
        (["It rained.", "No stop at the end"], [False, False]),
        (["# Only a title"], [False]),
        (["Eggs", "Milk", "Flour", "Sugar", "Mix them."], [False] * 5),
        (["- eggs", "Mix them."], [False, False]),
    ],
)
def test_headings(paragraphs, expected):
    assert [kind > 0 for kind in find_headings(paragraphs, rules_for("zh"))] == expected


def test_a_post_in_short_lines_is_not_glued(layout_of):
    lines = [
        "地铁有变化",
        "5月1日起",
        "末班车推迟到晚上12点",
        "早高峰发车间隔缩短到3分钟",
        "医保有调整",
        "6月1日起",
        "从50%提高到70%",
    ] * 3
    assert layout_of("\n".join([*lines, "假期前三天有暴雨！"])).sentence_texts[:-1] == lines


def test_a_deeply_indented_paragraph_stays_whole():
    line = "the water rose over the old stone wall and ran down into the town"
    text = f"{line}\n{line}\n{line}\nat last.\n\n      (a) {line}\n          {line}\n          again."
    assert paragraph_texts(text) == [f"{line} {line} {line} at last.", f"(a) {line} {line} again."]


@pytest.mark.parametrize(
    ("lines", "headings"),
    [
        (["1. Scope.", "It covers boats.", "2. Harbour Dues.", "They are paid yearly."], [0, 2]),
        (["Do this next.", "1. Call Ann.", "2. Open Settings.", "3. Then wait a day.", "That is all."], []),
        (
            [
                "Chapter 1 Boats .... 3",
                "Chapter 2 Dues .... 9",
                "Chapter 3 Fines 12",
                "Chapter 1 Boats",
                "All float.",
            ],
            [3],
        ),
        (["Closed:", "Mill Lane", "Quay Road", "Drive with care."], []),
    ],
)
def test_lists_and_contents_are_no_headings(lines, headings):
    assert [row for row, kind in enumerate(find_headings(lines, rules_for("en"))) if kind] == headings


def test_an_underline_is_no_part_of_a_wrapped_paragraph():
    body = (
        "The tenant shall keep the garden and the gate in good order and shall not cut down any tree there."
    )
    title = "4. Upkeep of the Garden and Gate"
    lines = [textwrap.fill(body, 34), "", title, "-" * len(title), textwrap.fill(body, 34)]
    assert paragraph_texts("\n".join(lines)) == [body, title, "-" * len(title), body]


def test_a_hanging_indent_goes_on_with_its_paragraph():
    items = [
        f"{each}. Keep the garden and the gate in good order and never cut down any tree there."
        for each in "AB"
    ]
    body = (
        "The tenant shall pay the rent on the first day of each month and shall do all these things as well."
    )
    lines = [textwrap.fill(body, 34)] * 2 + [
        textwrap.fill(each, 34, subsequent_indent="   ") for each in items
    ]
    assert paragraph_texts("\n\n".join(lines)) == [body, body, *items]


@pytest.mark.parametrize("mark", ["> ", ">> ", "> > "])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_quoted_lines_read_as_the_text_that_they_quote(layout_of, subjects, lang, mark, ending):
    paragraphs = subjects(lang)[0]
    lines = "\n\n".join(wrapped(each, lang, 60) for each in paragraphs).split("\n")
    quoted = ending.join((mark + line).rstrip() for line in lines)
    found, expected = (layout_of(text, lang) for text in (quoted, "\n\n".join(paragraphs)))
    assert [text for text in found.plain_texts if text] == expected.plain_texts


def test_a_prompt_or_a_lone_sign_is_no_quotation(layout_of):
    for text in (">>> total = 1\n>>> total + 2", "Home\n> News\nThe dam burst."):
        assert not layout_of(text, "en").blocks
