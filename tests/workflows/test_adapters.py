"""Each adapter in its real library. Run them with the extras `langchain`, `llama-index` and `haystack`."""

import pytest

from spacy_topicseg.adapters.base import split
from spacy_topicseg.segmentation.chunking import Chunker
from spacy_topicseg.workflows.pipelines import Recipe

SECTIONS = ["# Widget\n\n## Install\n\nRun the installer.", "## 配置\n\nSet the port."]
TEXT = "\n\n".join(SECTIONS)
PATHS, STARTS = ["Widget > Install", "Widget > 配置"], [0, len(SECTIONS[0]) + 2]


def test_texts_get_together_the_chunks_that_they_get_alone(subjects):
    texts = ["\n\n".join(each) for pair in zip(subjects("en"), subjects("zh")) for each in pair]
    texts[2:2] = ["", " \n"]
    together = split(texts, Recipe(), Chunker(200))
    assert list(map(bool, together)) == [bool(text.strip()) for text in texts]
    for text, own in zip(texts, together):
        assert [chunk | {"document": 0} for chunk in own] == split([text], Recipe(), Chunker(200))[0]


def test_langchain():
    pytest.importorskip("langchain_text_splitters")
    from langchain_core.documents import Document

    from spacy_topicseg.adapters.langchain import TopicTextSplitter

    parts = TopicTextSplitter(add_start_index=True).split_documents([Document(TEXT, metadata={"page": 3})])
    assert [part.page_content for part in parts] == SECTIONS
    assert [[part.metadata[key] for part in parts] for key in ("section", "start_index", "page")] == [
        PATHS,
        STARTS,
        [3, 3],
    ]
    by_words = TopicTextSplitter(chunk_size=3, length_function=lambda text: len(text.split()))
    assert by_words.split_text("The dam burst. Two farms flooded.") == [
        "The dam burst.",
        "Two farms flooded.",
    ]


def test_llama_index():
    core = pytest.importorskip("llama_index.core")
    from spacy_topicseg.adapters.llama_index import TopicNodeParser

    document, parser = core.Document(text=TEXT, metadata={"page": 3}), TopicNodeParser(max_length=99)
    nodes = parser.get_nodes_from_documents([document])
    assert parser.to_dict()["max_length"] == 99
    assert [(node.text, node.metadata["section"], node.start_char_idx) for node in nodes] == list(
        zip(SECTIONS, PATHS, STARTS)
    )
    assert (nodes[0].ref_doc_id, nodes[0].next_node.node_id) == (document.id_, nodes[1].node_id)
    assert nodes[1].metadata["page"] == 3


def test_haystack(monkeypatch):
    monkeypatch.setenv("HAYSTACK_TELEMETRY_ENABLED", "False")
    haystack = pytest.importorskip("haystack")
    from spacy_topicseg.adapters.haystack import TopicDocumentSplitter

    pipeline, document = haystack.Pipeline(), haystack.Document(content=TEXT, meta={"page": 3})
    pipeline.add_component("split", TopicDocumentSplitter.from_dict(TopicDocumentSplitter(99).to_dict()))
    parts = pipeline.run({"split": {"documents": [document]}})["split"]["documents"]
    assert [(part.content, part.meta["section"], part.meta["split_idx_start"]) for part in parts] == list(
        zip(SECTIONS, PATHS, STARTS)
    )
    assert {(part.meta["source_id"], part.meta["page"]) for part in parts} == {(document.id, 3)}
    assert "max_length: 99" in pipeline.dumps()
