"""Turn a collection into Docs or counts, by a pipeline's tokenizer and the components before ours."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from ..errors import InputError
from ..novelty.counts import Counts, GrowingCounts
from ..text.blocks import markup_of
from ..text.layout import Layout
from ..text.tokenizers import JiebaTokenizer, bare_copy, tokenize_around, user_words_of
from ..util.batches import BATCH_ITEMS, batches
from .analysis import BATCH_TOKENS, Structure, analyze, read_tokens, token_table
from .documents import Collection, Document, documents_of, first_surrogate
from .joining import copy_doc, join_docs, joined_table, mark_members
from .members import counts_as_read
from .plain import plain_layout

_FIRST_COPY_AFTER, _FRESH_COPY_AFTER = 300_000, 20_000_000  # characters
_BATCH_CHARACTERS = 250_000


@dataclass(frozen=True)
class Preprocessor:
    """Text goes through the first `n_components` of `nlp`. A Doc is taken as it is."""

    nlp: Language
    n_components: int

    def layout_of(self, text: str) -> Layout:
        """Lay out a text that is no part of a collection, such as a query or a reference."""
        return analyze(self.nlp.make_doc(text)).layout

    def docs(self, collection: Collection) -> Iterator[tuple[Document, Doc]]:
        """Yield each member with its Doc."""
        vocab = self.nlp.vocab
        for document in documents_of(collection, vocab):
            if isinstance(doc := document.content, Doc):
                yield document, doc if doc.vocab is vocab else copy_doc(vocab, doc)
            else:
                yield document, self._processed(document, self.nlp.make_doc)

    def joined(self, collection: Collection) -> Doc:
        """Return a new Doc of the whole collection."""
        members = list(self.docs(collection))
        are_texts = all(isinstance(document.content, str) for document, _ in members)
        if are_texts and len(members) == 1:
            document, doc = members[0]
            mark_members(doc, [document], [0, len(doc)])
            return doc
        is_plain = not self.n_components and type(self.nlp.tokenizer) in (Tokenizer, JiebaTokenizer)
        return join_docs(self.nlp.vocab, members, are_bare=are_texts and is_plain)

    def is_plain(self, document: Document) -> bool:
        """Tell whether `plain_layout` reads a document as its Doc would be read."""
        return (
            type(self.nlp.tokenizer) in (Tokenizer, JiebaTokenizer)
            and isinstance(document.content, str)
            and len(document.content) <= self.nlp.max_length
            and not (document.blocks or self.n_components)
            and first_surrogate(document.content) is None
        )

    def layouts(
        self, collection: Collection, *, sentences: bool = True
    ) -> Iterator[tuple[Layout, list[Document]]]:
        """Stream a collection in layouts, each with those of its documents that have text.

        A caller that needs no `sentences` may get a paragraph as one.
        """
        tokenize = self._streamer()
        for are_plain, run in groupby(documents_of(collection, None), self.is_plain):
            for layout, documents in (
                self._plain_layouts(run, sentences) if are_plain else self._layouts(map(tokenize, run))
            ):
                yield layout, [document for document in documents if document.text.strip()]

    def _plain_layouts(
        self, documents: Iterable[Document], sentences: bool
    ) -> Iterator[tuple[Layout, list[Document]]]:
        for batch in batches(documents, lambda each: len(each.text), _BATCH_CHARACTERS, BATCH_ITEMS):
            yield (
                plain_layout(self.nlp.tokenizer, [each.text for each in batch], sentences=sentences)[0],
                batch,
            )

    def _layouts(self, stream: Iterable[tuple[Document, Doc]]) -> Iterator[tuple[Layout, list[Document]]]:
        lang, user_words = self.nlp.vocab.lang, user_words_of(self.nlp.vocab)
        for vocab, run in groupby(stream, lambda member: member[1].vocab):
            for members in batches(run, lambda member: len(member[1]), BATCH_TOKENS, BATCH_ITEMS):
                docs = [doc for _, doc in members]
                table, edges = joined_table(docs, list(map(token_table, docs)))
                structure: Structure = [(edge, each.blocks) for edge, (each, _) in zip(edges, members)]
                layout = read_tokens(vocab.strings, lang, table, edges, structure, user_words).layout
                yield layout, [document for document, _ in members]

    def count(self, collection: Collection) -> Counts:
        """Count a collection that will be an old one."""
        return GrowingCounts(counts_as_read(*each) for each in self.layouts(collection)).total()

    def _streamer(self) -> Callable[[Document], tuple[Document, Doc]]:
        """A vocab never forgets a word, so a large collection goes through copies of the tokenizer."""
        tokenize, room = self.nlp.make_doc, _FIRST_COPY_AFTER

        def with_doc(document: Document) -> tuple[Document, Doc]:
            nonlocal tokenize, room
            if isinstance(document.content, Doc):
                return document, document.content
            room -= len(document.content)
            if room < 0 and not self.n_components:
                tokenize, room = bare_copy(self.nlp.tokenizer) or tokenize, _FRESH_COPY_AFTER
            return document, self._processed(document, tokenize)

        return with_doc

    def _processed(self, document: Document, tokenize: Callable[[str], Doc]) -> Doc:
        if (size := len(document.text)) > self.nlp.max_length:
            limit = f"the limit (nlp.max_length) is {self.nlp.max_length:,}"
            raise InputError(f"document {document.id} has {size:,} characters; {limit}")
        try:
            doc = tokenize_around(tokenize, document.text, markup_of(document.blocks))
        except UnicodeEncodeError as error:
            raise InputError(f"document {document.id} is not valid Unicode: {error}") from None
        for _, component in self.nlp.pipeline[: self.n_components]:
            doc = component(doc)
        return doc
