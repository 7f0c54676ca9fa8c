"""What the three components share."""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self
from weakref import WeakSet

import numpy as np
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..doc.analysis import Analysis, Batch, analyze_together, mark_structure
from ..doc.preprocessor import Preprocessor
from ..errors import InputError, SettingError
from ..util.archive import pack, unpack
from ..util.files import write_atomically

_FILE_NAME = "data.npz"
_FORMAT_VERSION = 1


class _Pipelines(WeakSet[Language]):
    def __reduce__(self) -> tuple[type, tuple[list[Language]]]:
        return _Pipelines, (list(self),)


class Component(Pipe):
    """Subclasses give `to_bytes` and `from_bytes`; on disk, those bytes are one file."""

    def __init__(self, nlp: Language, name: str, spans_key: str) -> None:
        self.nlp = nlp
        """The pipeline that the component joined last."""
        self._pipelines = _Pipelines([nlp])
        self.name = name
        self.spans_key = spans_key

    def __setattr__(self, attribute: str, value: Any) -> None:
        """A pipeline that takes a component by `source=` tells it nothing, but it does set its name."""
        super().__setattr__(attribute, value)
        if attribute == "name" and (frame := inspect.currentframe()) and frame.f_back:
            setter = frame.f_back.f_locals.get("self")
            if isinstance(setter, Language) and setter not in self._pipelines:
                self._pipelines.add(setter)
                self.nlp = setter

    def pipeline_of(self, doc: Doc) -> Language:
        """Return the pipeline that a Doc is going through. A sourced component stands in several."""
        return next((nlp for nlp in (self.nlp, *self._pipelines) if nlp.vocab is doc.vocab), self.nlp)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128, **keywords: Any) -> Iterator[Doc]:
        """The keywords are those of a call."""
        for doc in stream:
            try:
                result = self(doc, **keywords)
            except Exception as error:
                self.get_error_handler()(self.name, self, [doc], error)
            else:
                yield result

    def prepare(self, doc: Doc) -> Analysis:
        """Analyze a Doc, and mark its sentences unless another component does."""
        return self.prepare_together([doc]).whole

    def prepare_together(self, docs: Sequence[Doc]) -> Batch:
        batch, sentences = analyze_together(docs), not self._precedes_a_splitter(self.pipeline_of(docs[0]))
        for doc, analysis in zip(docs, batch.parts):
            mark_structure(doc, analysis, sentences=sentences)
        return batch

    def _precedes_a_splitter(self, nlp: Language) -> bool:
        """A later parser, senter or sentencizer would be bound by our boundaries."""
        for name, pipe in reversed(nlp.pipeline):
            if pipe is self:
                break
            if not isinstance(pipe, Component) and "token.is_sent_start" in nlp.get_pipe_meta(name).assigns:
                return any(each is self for _, each in nlp.pipeline)
        return False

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
    """A component that is handed a method. Its weights, unless they are the shipped ones, are saved."""

    fitted: ClassVar[dict[str, str]] = {"method": "weights"}
    """The attributes that may hold weights, and the keys under which those are stored."""

    def __init__(self, nlp: Language, name: str, method: Any, spans_key: str) -> None:
        super().__init__(nlp, name, spans_key)
        self.method = method

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        arrays = {}
        for attribute, key in self.fitted.items():
            part = getattr(self, attribute)
            has_own = hasattr(part, "to_bytes") and not getattr(part, "is_shipped", False)
            arrays[key] = np.frombuffer(part.to_bytes() if has_own else b"", np.uint8)
        return pack(_FORMAT_VERSION, arrays)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        arrays = unpack(data, f"the stored {self.name}", _FORMAT_VERSION, ["weights"])
        for attribute, key in self.fitted.items():
            part = getattr(self, attribute)
            if part is not None and len(arrays.get(key, ())):
                if not hasattr(part, "from_bytes"):
                    raise SettingError(
                        f"{self.name} has stored weights, but {type(part).__name__} takes none"
                    )
                setattr(self, attribute, part.from_bytes(arrays[key].tobytes()) or part)
        return self


def preprocessor(nlp: Language) -> Preprocessor:
    """Return what comes before the first of our components."""
    ours = (index for index, (_, pipe) in enumerate(nlp.pipeline) if isinstance(pipe, Component))
    return Preprocessor(nlp, next(ours, 0))
