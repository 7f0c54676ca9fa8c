"""A LlamaIndex node parser."""

from collections.abc import Callable, Sequence
from typing import Any

from llama_index.core.bridge.pydantic import Field
from llama_index.core.node_parser import NodeParser
from llama_index.core.node_parser.node_utils import build_nodes_from_splits
from llama_index.core.schema import BaseNode, MetadataMode

from ..segmentation.chunking import Chunker
from ..workflows.pipelines import Recipe
from .base import metadata_of, split


class TopicNodeParser(NodeParser):
    """With neither `lang` nor `model`, each text's script chooses between Chinese and English."""

    max_length: int = 500
    overlap: int = 0
    length: Callable[[str], int] = Field(default=len, exclude=True)
    lang: str | None = None
    model: str | None = None

    @classmethod
    def class_name(cls) -> str:
        return "TopicNodeParser"

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **options: Any
    ) -> list[BaseNode]:
        parsed: list[BaseNode] = []
        texts = [node.get_content(metadata_mode=MetadataMode.NONE) for node in nodes]
        chunker = Chunker(self.max_length, self.length, self.overlap)
        for node, chunks in zip(nodes, split(texts, Recipe(self.lang, self.model), chunker)):
            parts = build_nodes_from_splits([chunk["text"] for chunk in chunks], node, id_func=self.id_func)
            for part, chunk in zip(parts, chunks):
                part.metadata.update(metadata_of(chunk) | node.metadata if self.include_metadata else {})
            parsed += parts
        return parsed
