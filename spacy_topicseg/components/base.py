"""What the three components share."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..archive import pack, unpack
from ..errors import InputError, SettingError
from ..files import write_atomically
from ..text.layout import Layout
from .analysis import Analysis, Batch, analyze, analyze_together, leaves_sentences_to_us, mark_structure

_FILE_NAME = "data.npz"
_FORMAT_VERSION = 1


class Component(Pipe):
    """Subclasses give `to_bytes` and `from_bytes`; on disk, those bytes are one file."""

    def __init__(self, nlp: Language, name: str, spans_key: str) -> None:
        self.nlp = nlp
        self.name = name
        self.spans_key = spans_key

    def prepare(self, doc: Doc) -> Analysis:
        """Analyze a Doc, and mark its sentences unless another component does."""
        return self.prepare_together([doc]).whole

    def prepare_together(self, docs: Sequence[Doc]) -> Batch:
        batch, sentences = analyze_together(docs), leaves_sentences_to_us(self.nlp, self.name)
        for doc, analysis in zip(docs, batch.parts):
            mark_structure(doc, analysis, sentences=sentences)
        return batch

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        write_atomically(Path(path, _FILE_NAME), self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        file = Path(path, _FILE_NAME)
        try:
            return self.from_bytes(file.read_bytes())
        except (InputError, FileNotFoundError) as error:
            raise InputError(f"{file}: {getattr(error, 'strerror', error)}") from None

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        raise NotImplementedError

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        raise NotImplementedError


class MethodComponent(Component):
    """A component that is handed a method. Weights that the user has refitted are saved with the pipeline."""

    def __init__(self, nlp: Language, name: str, method: Any, spans_key: str) -> None:
        super().__init__(nlp, name, spans_key)
        self.method = method
        self.is_refitted = False

    @property
    def has_weights(self) -> bool:
        return hasattr(self.method, "from_bytes")

    def layout_of(self, text: str) -> Layout:
        """Lay out a text that is no part of the Doc, such as a query or an example."""
        return analyze(self.nlp.make_doc(text)).layout

    def refitted(self, fit: Callable[[Any], Any]) -> None:
        """Replace the method by what `fit` makes of it."""
        if not self.has_weights:
            raise SettingError(
                f"{self.name} has the method {type(self.method).__name__}, which has no weights"
            )
        self.method, self.is_refitted = fit(self.method), True

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        weights = self.method.to_bytes() if self.is_refitted else b""
        return pack(_FORMAT_VERSION, {"weights": np.frombuffer(weights, np.uint8)})

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        if weights := unpack(data, f"the stored {self.name}", _FORMAT_VERSION, ["weights"])[
            "weights"
        ].tobytes():
            self.refitted(lambda method: method.from_bytes(weights))
        return self
