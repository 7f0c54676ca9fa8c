"""Speakers' labels as programs export them, and the author's text in a page's side elements."""

import pytest

from spacy_topicseg import read

SAID = ["Is the pump fixed?", "Yes, it runs again.", "And the valve?", "It comes on Monday."]


def document_of(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    return next(read(tmp_path / name))


@pytest.mark.parametrize(
    ("label", "names"),
    [
        ("{name}: ", ("Ann Lee (Chair)", "Bob Ray (Finance)")),
        ("[{name}]: ", ("SPEAKER_00", "SPEAKER_01")),
        ("00:0{n}:05\n\n{name}: ", ("Ann Lee", "Bob Ray")),
        ("{name}  10:0{n} AM\n", ("Ann Lee", "Bob Ray")),
        ("[05/03/2031, 14:0{n}:05] {name}: ", ("Ann Lee", "Bob Ray")),
        ("5/3/31, 2:0{n} PM - {name}: ", ("Ann Lee", "Bob Ray")),
        ("2031-05-01 14:0{n}:05 {name}\n", ("张伟", "李娜")),
    ],
)
def test_labels_are_markup_with_a_speaker(tmp_path, label, names):
    text = "\n".join(label.format(name=names[n % 2], n=n) + said for n, said in enumerate(SAID))
    blocks = document_of(tmp_path, "talk.txt", text).blocks
    assert [each.speaker for each in blocks if each.kind == "prose"] == [*names, *names]
    for each in reversed([each for each in blocks if each.kind == "markup"]):
        text = text[: each.start] + text[each.end :]
    assert text.split() == " ".join(SAID).split()


@pytest.mark.parametrize("names", [("Ann Lee (she/her)", "Bob Ray"), ("ann lee", "Bob Ray")])
def test_subtitles_give_names_as_people_type_them(tmp_path, names):
    cues = (f"00:0{n}.000 --> 00:0{n}.900\n{names[n % 2]}: [laughs] {said}" for n, said in enumerate(SAID))
    document = document_of(tmp_path, "talk.vtt", "\n\n".join(["WEBVTT", *cues]))
    assert [each.speaker for each in document.blocks] == [*names, *names]
    assert document.text.split("\n\n") == SAID


def test_a_page_keeps_its_warnings_and_its_folded_questions(tmp_path):
    body = "<p>The pump draws water from the lower well and fills the tank on the roof each night.</p>"
    page = f"""<main><section><h1>Pumps</h1>{body}
    <aside class="admonition warning"><p>Never open the valve under pressure.</p></aside>
    <h2><button>How loud is it?</button></h2>{body.replace("lower", "upper")}
    <aside class="related"><p>Read our other guides to wells and tanks.</p></aside></section></main>"""
    text = document_of(tmp_path, "pumps.html", page).text
    assert "Never open the valve" in text
    assert "## How loud is it?" in text
    assert "other guides" not in text


def test_markdown_has_a_title_in_html_and_no_prose_in_templates(tmp_path):
    text = '<h1 align="center">Pumps</h1>\n<p>They lift water.</p>\n\nimport Tabs from "@theme/Tabs";\n\n{% include a.html %}'
    document = document_of(tmp_path, "pumps.md", text)
    assert document.title == "Pumps"
    assert [each.kind for each in document.blocks if each.kind != "markup"] == ["heading", "prose"]
