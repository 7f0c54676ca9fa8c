import pytest

from spacy_topicseg import read
from spacy_topicseg.components.base import preprocessor
from spacy_topicseg.doc.analysis import analyze
from spacy_topicseg.lang.script import is_chinese


@pytest.fixture
def saved(tmp_path):
    """Save a file, and return its documents."""

    def save(name, data, **options):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return list(read(path, **options))

    return save


@pytest.fixture
def laid_out(pipeline):
    def lay_out(document):
        doc = preprocessor(pipeline("zh" if is_chinese(document.text) else "en")).joined([document])
        assert doc.text == document.text
        return analyze(doc).layout

    return lay_out


@pytest.fixture
def prose(saved, laid_out):
    """Save a file, and return its sentences of prose as they read."""

    def sentences(name, data, **options):
        (layout,) = map(laid_out, saved(name, data, **options))
        rows = zip(layout.sentences.start, layout.sentences.end, layout.sentences.is_prose)
        return [layout.readable(start, end) for start, end, is_prose in rows if is_prose]

    return sentences
