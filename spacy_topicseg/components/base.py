"""What the three components share."""

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from .analysis import Analysis, annotate_structure, leaves_sentences_to_us


class Component(Pipe):
    def __init__(self, nlp: Language, name: str, spans_key: str) -> None:
        self.nlp = nlp
        self.name = name
        self.spans_key = spans_key

    def prepare(self, doc: Doc) -> Analysis:
        """Analyze a Doc, and mark its sentences unless another component does."""
        return annotate_structure(doc, sentences=leaves_sentences_to_us(self.nlp, self.name))
