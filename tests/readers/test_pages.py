"""Web pages and PDFs: the text, without what stands around it."""

import io

import pytest

A = "The dam above the town burst at dawn on Friday after three days of heavy rain in the hills."
B = "Two farms were flooded and forty people spent the night in the school gymnasium."
RANKING = (
    "<h2>Most read</h2><ul>"
    + "".join(f"<li>Singer number {n} names the cities of her tour</li>" for n in "abc")
    + "</ul>"
)


@pytest.mark.parametrize(
    "body",
    [
        f"<table><tr><td><p>{A}</p><p>{B}</p></td></tr></table>",
        f"<pre>{A}\n\n{B}</pre>",
        f"<div>{A}<br><br>{B}</div>",
        f'<div style="overflow: hidden"><p>{A}</p><p>{B}</p></div><div class="statement"><p>The views given here are those of the writer alone, and this site neither shares them nor answers for them.</p></div>',
        f'<div class="post_content"><div><p>{A}</p><p>{B}</p></div>{RANKING}</div>',
        f'<article><p>{A}</p><p style="display: none">Do not publish this.</p><p hidden>Nor this.</p><p>{B}</p></article>',
        f"<article><p>{A}</p></body></html><p>{B}</p>",
    ],
)
def test_the_article_is_read_in_its_paragraphs(saved, body):
    (document,) = saved("a.html", f"<html><head><title>Dam</title></head><body>{body}</body></html>")
    assert document.text.split("\n\n") == [A, B]


def test_a_page_keeps_its_structure_title_and_link(saved):
    head = '<title>Dam bursts - Valley News</title><link rel="canonical" href="https://example.org/dam">'
    body = f"""<div><h1>Local News Desk</h1></div><article><h2>Dam bursts</h2><p>{A}</p>
    <p>It held 10<sup>6</sup> m<sup>3</sup> and killed <del>12</del> 40.</p><pre><code># a\n  b = 1</code></pre>
    <table><tr><th>Place</th><th>Dead</th><th>Note</th></tr><tr><td>Mill</td><td></td><td>shut<br>today</td></tr></table>
    <ol><li>Leave the valley</li><li>Wait</li></ol><p>{B}</p></article>"""
    (document,) = saved("a.html", f"<html><head>{head}</head><body>{body}</body></html>")
    assert (document.title, document.link) == ("Dam bursts", "https://example.org/dam")
    assert [(b.kind, document.text[b.start : b.end]) for b in document.blocks if b.kind != "markup"] == [
        ("heading", "## Dam bursts"),
        ("prose", A),
        ("prose", "It held 10^6 m³ and killed 40."),
        ("code", "```\n# a\n  b = 1\n```"),
        ("table", "| Place | Dead | Note |\n| Mill |  | shut today |"),
        ("list", "1. Leave the valley"),
        ("list", "2. Wait"),
        ("prose", B),
    ]


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [("windows-1251", "cp1251", "Мост закроют на ремонт."), ("gb2312", "gbk", "朱镕基视察了大桥。")],
)
def test_a_page_is_read_by_its_declared_charset(saved, label, encoding, text):
    page = f'<html><head><meta charset="{label}"></head><body><p>{text}</p></body></html>'
    assert saved("a.html", page.encode(encoding))[0].text == text


def pdf(*pages):
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(io.BytesIO())
    for lines in pages:
        for height, size, text in lines:
            canvas.setFont("Helvetica", size)
            canvas.drawString(72, height, text)
        canvas.showPage()
    return canvas.getpdfdata()


def test_text_in_the_margin_is_kept_but_running_heads_are_not(prose):
    pages = [
        [
            (820, 8, f"{chapter} {number}"),
            (780, 12, f"The toll rose to {toll}."),
            (700, 12, f"{chapter} is the subject here."),
        ]
        for number, (chapter, toll) in enumerate([("Setting up", 12), ("Repairs", 47)], 1)
    ]
    expected = [
        "The toll rose to 12.",
        "Setting up is the subject here.",
        "The toll rose to 47.",
        "Repairs is the subject here.",
    ]
    assert prose("a.pdf", pdf(*pages)) == expected


def test_blocks_have_pages_and_pages_with_no_text_are_named(saved, laid_out):
    notes, data = (
        [],
        pdf([(100, 12, "The river rose over the old")], [(700, 12, "embankment in the night.")], [], []),
    )
    (document,) = saved("a.pdf", data, on_skip=notes.append)
    assert [block.page for block in document.blocks] == [1, 2]
    assert laid_out(document).sentence_texts == ["The river rose over the old embankment in the night."]
    assert len(notes) == 1 and "2 of 4 pages have no text (3, 4)" in notes[0]


@pytest.mark.parametrize(
    "section",
    [
        '<section id="{name}"><h2>{title}<a href="#{name}">¶</a></h2><p>{text}</p></section>',
        '<div class="heading"><h2 id="{name}">{title}</h2></div><p>{text}</p>',
        '<h2><a href="#{name}">{title}</a></h2><p>{text}</p>',
    ],
)
def test_every_section_is_read_with_its_heading_whatever_it_is_called(saved, section):
    parts = {
        "Flood": A,
        "Related work": B,
        "Social impact": "The school stayed shut for the rest of that month.",
    }
    body = "".join(
        section.format(name=title.lower().replace(" ", "-"), title=title, text=text)
        for title, text in parts.items()
    )
    (document,) = saved("a.html", f"<html><body><main><h1>Report</h1>{body}</main></body></html>")
    assert document.text.split("\n\n")[-6:] == [
        each for title in parts for each in (f"## {title}", parts[title])
    ]


def test_heads_that_change_by_chapter_and_lines_of_contents_are_no_prose(prose):
    texts = [f"Gate {name} was opened in the night." for name in "ABCD"]
    heads = [f"{chapter} {number}" for number, chapter in enumerate(["Gates", "Gates", "Pumps", "Walls"], 1)]
    pages = [[(820, 12, head), (700, 12, text)] for head, text in zip(heads, texts)]
    pages[0].insert(1, (740, 12, "Pumps . . . . . . . . 3"))
    assert prose("a.pdf", pdf(*pages)) == texts


def test_a_price_list_and_numbered_lines_at_the_top_of_pages_stay(prose):
    prices = ["Soup . . . . . . . . 2", "Trout . . . . . . . . 18"]
    tops = ["1 gate was opened.", "2 pumps have failed.", "3 walls need repair."]
    pages = [[(820, 12, each)] for each in tops]
    pages[0] += [(700, 12, prices[0]), (686, 12, prices[1])]
    text = " ".join(prose("a.pdf", pdf(*pages)))
    assert all(each in text for each in prices + tops)


def test_a_newsletters_linked_headings_are_kept(saved):
    parts = {"Flood at Keld": A, "The morning after": B}
    body = "".join(
        f'<h2><a href="https://example.org/">{title}</a></h2><p>{parts[title]}</p>' for title in parts
    )
    (document,) = saved("a.html", f"<html><body><main><h1>Weekly</h1>{body}</main></body></html>")
    assert all(f"## {title}\n\n{text}" in document.text for title, text in parts.items())
