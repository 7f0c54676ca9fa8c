"""Cut documents into chunks for retrieval."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from spacy.language import Language

from ..components.base import preprocessor
from ..components.segmenter import ParagraphSegmenter, find_segmenter
from ..doc.analysis import analyze_together
from ..doc.documents import Collection, Document, documents_of
from ..doc.plain import plain_layout
from ..doc.preprocessor import Preprocessor
from ..doc.records import Record
from ..doc.sections import Places
from ..errors import SettingError
from ..readers.markdown import is_markdown, parse_markdown
from ..segmentation.chunking import Chunker
from ..segmentation.keywords import Keyness
from ..segmentation.split import judged
from ..segmentation.titles import key_phrases
from ..text.layout import Layout
from ..text.transcripts import with_turns
from ..util.arrays import Array
from ..util.batches import batches

_BATCH_CHARACTERS = 100_000
_OPENING = 10_000  # The characters that tell whether a text is Markdown or a transcript.


def segmenter_of(nlp: Language) -> ParagraphSegmenter:
    if segmenter := find_segmenter(nlp):
        return segmenter
    raise SettingError("outlines and chunks need an enabled paragraph_segmenter in the pipeline")


def with_speakers(document: Document) -> Document:
    """Find the turns of a transcript that was given as a string, as the readers do in a file."""
    is_spoken = _is_bare(document) and with_turns(document.text[:_OPENING])
    return replace(document, blocks=with_turns(document.text)) if is_spoken else document


def _with_blocks(document: Document) -> Document:
    """The loaders of other libraries hand over Markdown as a string."""
    if _is_bare(document) and is_markdown(document.text[:_OPENING]):
        return replace(document, blocks=with_turns(document.text, parse_markdown(document.text)[0]))
    return with_speakers(document)


def _is_bare(document: Document) -> bool:
    return isinstance(document.content, str) and not document.blocks


def _layout(earlier: Preprocessor, documents: list[Document]) -> tuple[Layout, Array]:
    """Return the layout of the documents in a row, and the offsets at which they meet."""
    if all(map(earlier.is_plain, documents)):
        return plain_layout(earlier.nlp.tokenizer, [each.text for each in documents])
    whole, edges, _ = analyze_together([earlier.joined([each]) for each in documents])
    return whole.layout, edges


def chunks(nlp: Language, documents: Collection, chunker: Chunker) -> Iterator[Record]:
    segmenter, earlier = segmenter_of(nlp), preprocessor(nlp)
    stream = map(_with_blocks, documents_of(documents, nlp.vocab))
    for batch in batches(stream, lambda document: len(document.text), _BATCH_CHARACTERS):
        layout, edges = _layout(earlier, batch)
        if not len(layout.sentences):
            continue
        owners = edges.searchsorted(layout.sentences.start[layout.document_edges[:-1]], side="right") - 1
        fitted = segmenter.as_fitted(layout, nlp)
        found = []
        each = judged(segmenter.method, fitted, chunker.places(layout), segmenter.splitter.granularity)
        for owner, places, cuts in zip(owners.tolist(), map(Places, layout.documents()), each):
            explicit = [heading.sentence for heading in places.headings if not heading.label]
            found += [(owner, places, *extent) for extent in chunker(places.layout, cuts, explicit)]
        keyness = Keyness.of(layout, np.array([row[3] for row in found]), edges, segmenter.background)
        for (owner, places, start, own, end), phrase, keywords in zip(
            found, key_phrases(keyness), keyness.keywords()
        ):
            yield places.record(batch[owner].id, int(edges[owner]), start, end, phrase, own) | {
                "keywords": keywords
            }
