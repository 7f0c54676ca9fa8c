import sys

import pytest

import spacy_topicseg
from spacy_topicseg import lang
from spacy_topicseg.text import lexicon
from spacy_topicseg.text.layout import Flag


@pytest.mark.parametrize(
    ("code", "first", "second", "are_one"),
    [
        ("nb", "bilene", "bilen", True),
        ("nb", "bus", "buss", False),
        ("sl", "kosti", "kosty", False),
        ("sl", "pesmis", "pesmi", False),
        ("zh", "bridges", "bridge", True),
    ],
)
def test_each_language_has_its_own_stemmer_or_none(layout_of, code, first, second, are_one):
    assert (layout_of(first, code).words.term[0] == layout_of(second, code).words.term[0]) == are_one


@pytest.mark.parametrize("code", ["nb", "sl"])
def test_tables_of_format_1_are_read_with_the_english_stems_that_made_them(layout_of, code):
    text = "Bilene kjørte flooding bridges"
    assert (
        lexicon.with_version_1_terms(layout_of(text, code)).words.term.tolist()
        == layout_of(text, "en").words.term.tolist()
    )


def test_a_third_language_is_one_file(tmp_path, monkeypatch, layout_of):
    (tmp_path / "sv.py").write_text(
        'from .base import Rules\nRULES = Rules(negation="inte$", numbered_heading=r"Kapitel \\d", unit="sentences")'
    )
    monkeypatch.setattr(lang, "__path__", [*lang.__path__, str(tmp_path)])
    try:
        layout = layout_of("Kapitel 2\n\nBron är inte stängd, not yet.", "sv")
        assert [layout.phrase(word) for word in layout.words.has(Flag.NEGATION).nonzero()[0]] == [
            "inte",
            "not",
        ]
        assert layout.sentences.heading.tolist() == [2, 0]
        assert spacy_topicseg.load("sv")("Bron är stängd.")._.summary_info["unit"] == "sentences"
    finally:
        sys.modules.pop("spacy_topicseg.lang.sv", None)
