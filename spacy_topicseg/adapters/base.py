"""What the adapters share."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language

from ..doc.records import Record
from ..segmentation.chunking import Chunker
from ..workflows.chunks import chunks
from ..workflows.pipelines import SEGMENTER, Recipe


def split(
    text: str, pipeline: Language | Recipe, max_length: int, length: Callable[[str], int], overlap: int
) -> list[Record]:
    nlp = pipeline if isinstance(pipeline, Language) else pipeline.build([text], {SEGMENTER: {}})
    return list(chunks(nlp, [text], Chunker(max_length, length, overlap)))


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
