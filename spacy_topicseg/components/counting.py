"""Stream a collection into counts."""

from collections.abc import Iterator

from spacy.language import Language
from spacy.tokens import Doc

from ..documents import Collection, documents_of
from ..summarization.counts import Counts, Tally
from ..text.tokenizers import bare_copy
from .analysis import COLUMNS, doc_batches, read_tokens
from .collection import joined_table, n_earlier, processed

_FIRST_COPY_AFTER, _FRESH_COPY_AFTER = 300_000, 20_000_000  # characters


def count(nlp: Language, collection: Collection) -> Counts:
    tally, lang = Tally(), nlp.vocab.lang
    for docs in doc_batches(_docs(nlp, collection)):
        tally.add(Counts.of(read_tokens(docs[0].vocab.strings, lang, *joined_table(docs, COLUMNS)).layout))
    return tally.total()


def _docs(nlp: Language, collection: Collection) -> Iterator[Doc]:
    """A vocab never forgets a word, so a large collection goes through copies of the tokenizer."""
    tokenize, room = nlp.make_doc, _FIRST_COPY_AFTER
    for document in documents_of(collection, None):
        if isinstance(document.content, Doc):
            yield document.content
            continue
        room -= len(document.content)
        if room < 0 and not n_earlier(nlp):
            tokenize, room = bare_copy(nlp.tokenizer) or tokenize, _FRESH_COPY_AFTER
        yield processed(nlp, document, tokenize)
