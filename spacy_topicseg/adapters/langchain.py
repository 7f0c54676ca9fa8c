"""A LangChain text splitter."""

import copy
from collections.abc import Callable
from typing import Any

from langchain_core.documents import Document
from langchain_text_splitters import TextSplitter
from spacy.language import Language

from ..doc.records import Record
from ..segmentation.chunking import Chunker
from ..workflows.pipelines import Recipe
from .base import metadata_of, split


class TopicTextSplitter(TextSplitter):
    """With no `nlp`, each text's script chooses between Chinese and English."""

    def __init__(
        self,
        nlp: Language | None = None,
        chunk_size: int = 500,
        chunk_overlap: int = 0,
        length_function: Callable[[str], int] = len,
        **options: Any,
    ) -> None:
        super().__init__(chunk_size, chunk_overlap, length_function, **options)
        self._pipeline = nlp or Recipe()

    def _chunks(self, texts: list[str]) -> list[list[Record]]:
        return split(
            texts, self._pipeline, Chunker(self._chunk_size, self._length_function, self._chunk_overlap)
        )

    def split_text(self, text: str) -> list[str]:
        return [chunk["text"] for chunk in self._chunks([text])[0]]

    def create_documents(self, texts: list[str], metadatas: list[dict] | None = None) -> list[Document]:
        documents = []
        for chunks, metadata in zip(self._chunks(texts), metadatas or [{}] * len(texts)):
            for chunk in chunks:
                start = {"start_index": chunk["start"]} if self._add_start_index else {}
                documents.append(
                    Document(chunk["text"], metadata=metadata_of(chunk) | copy.deepcopy(metadata) | start)
                )
        return documents
