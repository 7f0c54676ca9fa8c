"""The lines of a PDF's text layer, with their places and type sizes."""

import ctypes
import math
import re
import threading
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from statistics import median_low
from typing import Any, NamedTuple

from ..errors import InputError
from ..lang.script import has_han
from ..util.limits import MAX_LENGTH
from .source import needs

_MARGIN = 0.1
_NO_WIDTH, _LEVEL = 0.01, 0.1  # points; radians
_HYPHEN = "\ufffe"  # PDFium puts this for a hyphen at the end of a line, and no break after it.
_LINE = re.compile(f"\\S(?:[^\r\n{_HYPHEN}]*\\S)?")
_WIDE = re.compile("[\U00010000-\U0010ffff]")
_SPACE = re.compile(r"\s+")
_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f]")  # glyphs whose font does not say what they are
_pdfium = threading.Lock()  # It serves one thread at a time.


class Line(NamedTuple):
    """Places are in points, along and across the line's own direction."""

    text: str
    size: int  # of its type, in half points
    page: int
    left: float
    right: float
    top: float
    in_margin: bool


def text_layer(data: bytes) -> tuple[list[Line], int, dict[str, str]]:
    """Return the lines in the order in which they are stored, the number of pages and the file's details."""
    library, lines, n_characters = needs("pypdfium2", "pdf"), list[Line](), 0
    try:
        with _pdfium, library.PdfDocument(data) as document:
            for number, page in enumerate(document, 1):
                own = list(_Page(library.raw, page, number).lines())
                page.close()
                lines += own
                if (n_characters := n_characters + sum(len(line.text) for line in own)) > MAX_LENGTH:
                    raise InputError(f"it has over {MAX_LENGTH:,} characters, which is the limit")
            details = {key: document.get_metadata_value(key) for key in ("Title", "CreationDate")}
            return lines, len(document), details
    except (library.PdfiumError, UnicodeError):
        raise InputError("it is not a PDF, or is damaged or password-protected") from None


def _give_every_text_a_width(raw: Any, count: Any, get: Any, holder: Any) -> None:
    """PDFium drops text with no width, as a lone character has if its font is neither embedded nor installed.

    An outline gives it one.
    """
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    for each in (get(holder, index) for index in range(count(holder))):
        if (kind := raw.FPDFPageObj_GetType(each)) == raw.FPDF_PAGEOBJ_FORM:
            _give_every_text_a_width(raw, raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject, each)
        elif kind == raw.FPDF_PAGEOBJ_TEXT:
            raw.FPDFPageObj_GetBounds(each, left, bottom, right, top)
            if right.value - left.value < _NO_WIDTH:
                raw.FPDFTextObj_SetTextRenderMode(each, raw.FPDF_TEXTRENDERMODE_STROKE)
                raw.FPDFPageObj_SetStrokeWidth(each, 1)
                raw.FPDFPageObj_Transform(each, 1, 0, 0, 1, 0, 0)  # This measures it again.


class _Page:
    def __init__(self, raw: Any, page: Any, number: int) -> None:
        _give_every_text_a_width(raw, raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject, page.raw)
        self._raw, self._layer, self._box, self._number = raw, page.get_textpage(), page.get_bbox(), number
        self._matrix = raw.FS_MATRIX()

    def lines(self) -> Iterator[Line]:
        text = self._layer.get_text_range(errors="replace")
        # PDFium counts in UTF-16, where a rare character takes two places.
        places = (
            [0, *accumulate(1 + (each > "\uffff") for each in text)]
            if _WIDE.search(text)
            else range(len(text))
        )
        for line in _LINE.finditer(text):
            yield from self._lines(line[0], places[line.start() : line.end()])

    def _lines(self, text: str, places: Sequence[int]) -> Iterator[Line]:
        def character(offset: int) -> int:
            return self._raw.FPDFText_GetCharIndexFromTextIndex(self._layer, places[offset])

        # Asking about every character would be slow.
        samples = [(len(text) - 1) * step // 6 for step in range(7)]
        size = median_low(self._size(character(offset)) for offset in samples if not text[offset].isspace())
        angle = math.atan2(self._matrix.b, self._matrix.a)
        along, across = math.cos(angle), math.sin(angle)

        def origin(offset: int) -> tuple[float, float]:
            x, y = ctypes.c_double(), ctypes.c_double()
            self._raw.FPDFText_GetCharOrigin(self._layer, character(offset), x, y)
            return x.value * along + y.value * across, y.value * along - x.value * across

        order: Sequence[int] = range(len(text))
        left, base = origin(0)
        # On a turned page, PDFium may put a mere space between two lines.
        if abs(angle) > _LEVEL and base - origin(len(text) - 1)[1] > size / 2:
            gaps = [gap.span() for gap in _SPACE.finditer(text)]
            breaks = [(a, b) for a, b in gaps if origin(a - 1)[1] - origin(b)[1] > size / 2]
            if breaks:
                edges = [0, *chain.from_iterable(breaks), len(text)]
                for start, end in zip(edges[::2], edges[1::2]):
                    yield from self._lines(text[start:end], places[start:end])
                return
        # Marks that a Chinese font lacks are often drawn after the rest of their line.
        if has_han(text) and any(
            origin(gap.end()) < origin(gap.start() - 1) for gap in _SPACE.finditer(text)
        ):
            drawn = {
                i: origin(i) for i in order if not self._raw.FPDFText_IsGenerated(self._layer, character(i))
            }
            if drawn and all(abs(y - base) < size / 4 for _, y in drawn.values()):
                order = sorted(drawn, key=lambda offset: drawn[offset][0])
                text, left = "".join(text[offset] for offset in order), drawn[order[0]][0]
        self._raw.FPDFText_GetLooseCharBox(self._layer, character(order[-1]), box := self._raw.FS_RECTF())
        right = max(box.left * along, box.right * along) + max(box.bottom * across, box.top * across)
        low, high = sorted(y * along - x * across for x, y in (self._box[:2], self._box[2:]))
        in_margin = not _MARGIN * (high - low) < base + size / 8 - low < (1 - _MARGIN) * (high - low)
        text = _UNMAPPED.sub("\ufffd", text.replace(_HYPHEN, "-"))
        yield Line(text, size, self._number, left, right, base + 0.4 * size, in_margin)

    def _size(self, character: int) -> int:
        """Return a character's type size, and keep its matrix."""
        self._raw.FPDFText_GetMatrix(self._layer, character, m := self._matrix)
        scale = abs(m.a * m.d - m.b * m.c) / (math.hypot(m.a, m.b) or 1)
        return round(2 * abs(self._raw.FPDFText_GetFontSize(self._layer, character)) * scale)
