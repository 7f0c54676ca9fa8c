"""Word files read as they show."""

import datetime
import io
import zipfile

import pytest

docx = pytest.importorskip("docx")
MAIN = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def package(body, main=MAIN, **parts):
    def links(*pairs):
        own = "".join(f'<Relationship Type="{RELATION}/{kind}" Target="{name}"/>' for kind, name in pairs)
        return f"<Relationships>{own}</Relationships>"

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("_rels/.rels", links(("officeDocument", "/word/document.xml")))
        archive.writestr("word/_rels/document.xml.rels", links(*((kind, f"{kind}.xml") for kind in parts)))
        for kind, inner in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            archive.writestr(f"word/{kind}.xml", f'<w:{kind} xmlns:w="{main}" xmlns:m="m">{inner}</w:{kind}>')
    return buffer.getvalue()


def bytes_of(file):
    file.save(buffer := io.BytesIO())
    return buffer.getvalue()


BOX = f"<w:txbxContent><w:p>{run('It burst.')}</w:p></w:txbxContent>"


@pytest.mark.parametrize(
    ("inner", "expected"),
    [
        (
            run("Notice") + f"<w:r><m:Choice>{BOX}</m:Choice><m:Fallback>{BOX}</m:Fallback></w:r>",
            "Notice\n\nIt burst.",
        ),
        (
            "<m:oMath><m:r><m:t>h=</m:t></m:r><m:f><m:num><m:t>a+1</m:t></m:num><m:den><m:t>4</m:t></m:den></m:f></m:oMath>",
            "h=(a+1)/4",
        ),
        (
            '<w:r><w:sym w:font="Symbol" w:char="F02D"/><w:t>5 </w:t><w:sym w:font="Symbol" w:char="F06D"/><w:t>g</w:t></w:r>',
            "−5 μg",
        ),
        (f"<w:r><w:ruby><w:rt>{run('lán')}</w:rt><w:rubyBase>{run('岚')}</w:rubyBase></w:ruby></w:r>", "岚"),
        (
            run("It is ")
            + run("draft ", "<w:vanish/>")
            + run("12 ", "<w:strike/>")
            + run("40", '<w:vanish w:val="0"/>'),
            "It is 40",
        ),
        (
            run("It is") + run(" secret", '<w:rStyle w:val="Quiet"/>') + f"<w:del>{run(' old')}</w:del>",
            "It is",
        ),
        (run("10") + run("6", '<w:vertAlign w:val="superscript"/>'), "10^6"),
        (run("It fell.") + '<w:r><w:footnoteReference w:id="2"/></w:r>', "It fell.\n\nTwice."),
    ],
)
@pytest.mark.parametrize("main", [MAIN, "http://purl.oclc.org/ooxml/wordprocessingml/main"])
def test_what_shows_is_read_and_nothing_else(saved, inner, expected, main):
    styles = '<w:style w:styleId="Quiet"><w:basedOn w:val="Hidden"/></w:style><w:style w:styleId="Hidden"><w:rPr><w:vanish/></w:rPr></w:style>'
    notes = "".join(
        f'<w:footnote w:id="{n}"><w:p>{run(text)}</w:p></w:footnote>'
        for n, text in enumerate(["Uncited.", "Twice."], 1)
    )
    (document,) = saved("a.docx", package(f"<w:p>{inner}</w:p>", main, styles=styles, footnotes=notes))
    assert document.text == expected


def test_lists_code_and_tables_keep_their_shape(saved):
    file = docx.Document()
    file.add_heading("Install", 2)
    for text, style in [("Stop", "List Number"), ("Copy", "List Number"), ("# a", "macro"), ("  b", "macro")]:
        file.add_paragraph(text, style)
    table = file.add_table(2, 3)
    for cell, text in zip(
        [*table.rows[0].cells, *table.rows[1].cells], ["Option", "Default", "Use", "path", "", "Data"]
    ):
        cell.text = text
    (document,) = saved("a.docx", bytes_of(file))
    assert [(b.kind, document.text[b.start : b.end]) for b in document.blocks if b.kind != "markup"] == [
        ("heading", "## Install"),
        ("list", "1. Stop"),
        ("list", "2. Copy"),
        ("code", "```\n# a\n  b\n```"),
        ("table", "| Option | Default | Use |\n| path |  | Data |"),
    ]


@pytest.mark.parametrize(
    ("name", "years", "expected"),
    [
        ("a", (), None),
        ("a", (2019, 2024), None),
        ("a", (2024, 2024), "2024-01-01"),
        ("2024-05-09", (2024, 2024), "2024-05-09"),
    ],
)
def test_a_template_gives_no_date(saved, name, years, expected):
    file = docx.Document()
    file.add_paragraph("The bridge closed.")
    for field, year in zip(("created", "modified"), years):
        setattr(file.core_properties, field, datetime.datetime(year, 1, 1))
    (document,) = saved(f"{name}.docx", bytes_of(file))
    assert (document.date and document.date[:10]) == expected


def test_bold_lines_are_headings_where_no_style_is(saved):
    large, bold = '<w:b/><w:sz w:val="32"/>', "<w:b/>"
    runs = [
        run("Dam", large),
        run("Gates", bold),
        run("Both are shut."),
        run("Keep out.", bold),
        run("It is deep."),
    ]
    (document,) = saved("a.docx", package("".join(f"<w:p>{each}</w:p>" for each in runs)))
    assert document.text == "# Dam\n\n## Gates\n\nBoth are shut.\n\nKeep out.\n\nIt is deep."
