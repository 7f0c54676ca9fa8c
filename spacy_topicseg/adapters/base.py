"""What the adapters share."""

from collections.abc import Sequence
from typing import Any

from spacy.language import Language

from ..doc.documents import Document
from ..doc.records import Record
from ..segmentation.chunking import Chunker
from ..workflows.chunks import chunks
from ..workflows.pipelines import SEGMENTER, Recipe


def split(texts: Sequence[str], pipeline: Language | Recipe, chunker: Chunker) -> list[list[Record]]:
    """Return each text's chunks. Texts of one language are cut together, which is several times faster."""
    groups: dict[str | None, list[Document]] = {}
    for row, text in enumerate(texts):
        lang = pipeline.lang if isinstance(pipeline, Language) else pipeline.for_texts([text]).lang
        groups.setdefault(lang, []).append(Document(text, row))
    found: list[list[Record]] = [[] for _ in texts]
    for group in groups.values():
        nlp = pipeline if isinstance(pipeline, Language) else pipeline.build([group[0].text], {SEGMENTER: {}})
        for chunk in chunks(nlp, group, chunker):
            found[chunk["document"]].append(chunk)
    return found


def metadata_of(chunk: Record) -> dict[str, Any]:
    """Return flat values, which every vector store takes, under names that loaders do not use."""
    values = {
        "section": " > ".join(chunk["path"]),
        "section_title": chunk["title"],
        "keywords": ", ".join(chunk["keywords"]),
        "speakers": ", ".join(chunk["speakers"] or ()),
        "time": chunk["time"],
    }
    return {name: value for name, value in values.items() if value not in (None, "")}
