"""A Haystack component."""

import copy
from collections.abc import Callable
from typing import Any

from haystack import Document, component, default_from_dict, default_to_dict
from haystack.utils import deserialize_callable, serialize_callable

from ..segmentation.chunking import Chunker
from ..workflows.pipelines import Recipe
from .base import metadata_of, split


@component
class TopicDocumentSplitter:
    """With neither `lang` nor `model`, each text's script chooses between Chinese and English."""

    def __init__(
        self,
        max_length: int = 500,
        overlap: int = 0,
        length: Callable[[str], int] | None = None,
        lang: str | None = None,
        model: str | None = None,
    ) -> None:
        self.max_length, self.overlap, self.length, self.lang, self.model = (
            max_length,
            overlap,
            length,
            lang,
            model,
        )

    @component.output_types(documents=list[Document])
    def run(self, documents: list[Document]) -> dict[str, list[Document]]:
        parts, chunker = [], Chunker(self.max_length, self.length or len, self.overlap)
        texts = [document.content or "" for document in documents]
        for document, chunks in zip(documents, split(texts, Recipe(self.lang, self.model), chunker)):
            for index, chunk in enumerate(chunks):
                place = {"source_id": document.id, "split_id": index, "split_idx_start": chunk["start"]}
                parts.append(
                    Document(
                        content=chunk["text"], meta=metadata_of(chunk) | copy.deepcopy(document.meta) | place
                    )
                )
        return {"documents": parts}

    def to_dict(self) -> dict[str, Any]:
        settings = {name: getattr(self, name) for name in ("max_length", "overlap", "lang", "model")}
        return default_to_dict(self, **settings, length=self.length and serialize_callable(self.length))

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "TopicDocumentSplitter":
        settings = dict(data["init_parameters"])
        settings["length"] = settings.get("length") and deserialize_callable(settings["length"])
        return default_from_dict(cls, data | {"init_parameters": settings})
