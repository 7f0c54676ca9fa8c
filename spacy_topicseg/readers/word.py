"""Word documents, as they show with their changes accepted.

The XML is walked here, since python-docx and mammoth pass over equations and keep hidden text.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any

from ..doc.documents import Document
from ..errors import InputError
from ..text.blocks import CODE, HEADING, LIST, MARKUP, PROSE
from ..text.dates import readings
from .pieces import Piece, broken_lines, raised, table, written
from .source import Source, check_unpacked_size, needs
from .word_bold import bold_size, with_bold_headings
from .word_text import OFF, Numbering, equation, symbol, value

_HEADING_STYLE = re.compile(r"(?i)(?:heading|标题) ?([1-9])|title$")
_CODE_STYLE = re.compile(r"(?i)\bcode\b|preformatted|verbatim|macro|代码")
_CODE_FONT = re.compile(r"(?i)consolas|menlo|monaco|\bmono\b|\bcode\b")
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = ("del", "moveFrom", "rt", "pPr", "rPr", "sdtPr", "Fallback")
_DETAILS = ("title", "created", "modified")
_MAX_DAYS_OF_WRITING = 30


def read_docx(source: Source) -> Iterator[Document]:
    etree, data = needs("lxml.etree", "docx"), source.data()
    with source.parsing("a Word document"):
        check_unpacked_size(data)
        package = _Package(zipfile.ZipFile(io.BytesIO(data)), etree)
        [main], details = package.parts("", "officeDocument"), package.roots("", "core-properties")
        file = _File(package, main)
        pieces = file.pieces()
    text, blocks = written(pieces)
    if file.n_unread:
        source.skip(f"embedded documents were not read: {file.n_unread}")
    if not text and file.has_pictures:
        raise InputError("it has only pictures; if it is a scan, run OCR on it first")
    title, created, changed = (next((each.findtext(name) for each in details), None) for name in _DETAILS)
    first = next((piece for piece in pieces if piece.text.strip()), Piece(""))
    title = title or (first.text.strip() if first.level == 1 else None)
    yield source.document(text, blocks, title=title, stamp=None if _is_copy(created, changed) else created)


def _is_copy(created: str | None, changed: str | None) -> bool:
    """A file that was changed long after it was made has, as a rule, the date of its template."""
    first, last = (readings(each or "").get("ymd") for each in (created, changed))
    return bool(first and last and (last - first).days > _MAX_DAYS_OF_WRITING)


class _Package:
    def __init__(self, archive: zipfile.ZipFile, etree: Any) -> None:
        self._archive, self._etree = archive, etree
        self._names = {name.replace("\\", "/"): name for name in archive.namelist()}

    def parsed(self, name: str) -> Any:
        parser = self._etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        root = self._etree.fromstring(self._archive.read(self._names[name]), parser)
        self._etree.strip_elements(root, self._etree.Entity, with_tail=False)
        return root

    def root(self, name: str) -> Any:
        return _without_namespaces(self.parsed(name))

    def parts(self, owner: str, kind: str) -> list[str]:
        """Return the names of the parts of one kind that a part refers to."""
        folder, name = posixpath.split(owner)
        index = posixpath.join(folder, "_rels", f"{name}.rels")
        links = self.root(index) if index in self._names else ()
        targets = (each.get("Target", "") for each in links if each.get("Type", "").endswith(f"/{kind}"))
        names = (posixpath.normpath(posixpath.join(folder, target)).lstrip("/") for target in targets)
        return [name for name in dict.fromkeys(names) if name in self._names]

    def roots(self, owner: str, *kinds: str) -> list[Any]:
        return [self.root(name) for kind in kinds for name in self.parts(owner, kind)]


class _File:
    def __init__(self, package: _Package, main: str) -> None:
        self._body = package.root(main).find("body")
        styles = (each for name in package.parts(main, "styles") for each in package.parsed(name))
        # A template defines far more styles than its text uses.
        by_id = {each.get(each.tag.removesuffix("style") + "styleId"): each for each in styles}
        self._style = cache(lambda id_: _without_namespaces(by_id[id_]) if id_ in by_id else None)
        self._numbering = Numbering(next(iter(package.roots(main, "numbering")), self._body))
        notes = package.roots(main, "footnotes", "endnotes")
        self._notes = {(f"{each.tag}Reference", each.get("id")): each for root in notes for each in root}
        self._diagrams = package.roots(main, "diagramData")
        self._cited: list[Any] = []
        self._styled = cache(self._of_style)
        # Word notes where its pages last broke. Other programs do not.
        self._page = None if self._body.find(".//lastRenderedPageBreak") is None else 1
        self.n_unread = len(self._body.findall(".//altChunk"))
        self.has_pictures = next(self._body.iter("drawing", "pict"), None) is not None

    def pieces(self) -> list[Piece]:
        """Return the body, then its diagrams and notes. Headers and footers are left out, as in a PDF."""
        pieces = with_bold_headings(self._blocks(self._body))
        self._page = None
        return pieces + [piece for part in [*self._diagrams, *self._cited] for piece in self._blocks(part)]

    def _blocks(self, parent: Any) -> list[Piece]:
        """Lines of code in a row are one block."""
        pieces: list[Piece] = []
        for is_code, run in groupby(self._walk(parent), lambda piece: piece.kind == CODE):
            own = list(run)
            pieces += [own[0]._replace(text="\n".join(each.text for each in own))] if is_code else own
        return pieces

    def _walk(self, parent: Any) -> Iterator[Piece]:
        for element in parent:
            if element.tag == "p":
                yield from self._paragraph(element)
            elif element.tag == "tbl":
                page, rows = self._page, (row for row in _own(element, "tr") if row.find("trPr/del") is None)
                cells = [[cell for each in _own(row, "tc") for cell in self._cells(each)] for row in rows]
                yield from (piece._replace(page=piece.page or page) for piece in table(cells))
            elif element.tag not in _UNSEEN:
                yield from self._walk(element)

    def _cells(self, cell: Any) -> list[list[Piece]]:
        return [self._blocks(cell), *[[]] * min(int(value(cell, "tcPr/gridSpan", "1")) - 1, 63)]

    def _paragraph(self, paragraph: Any) -> Iterator[Piece]:
        style, parts, boxes = value(paragraph, "pPr/pStyle"), list[str](), list[Any]()
        page = self._text(paragraph, style, parts, boxes)
        text, name = "".join(parts), self._styled(style, "name")
        list_id, depth, outline = (
            value(paragraph, path) or self._styled(style, path)
            for path in ("pPr/numPr/numId", "pPr/numPr/ilvl", "pPr/outlineLvl")
        )
        named = _HEADING_STYLE.match(name)
        # Body text is often given an outline level by accident.
        is_outlined = outline.isdigit() and int(outline) < 9 and len(text) < 120 and "。" not in text[:-1]
        level = int(named[1] or 1) if named else int(outline) + 1 if is_outlined else 0
        label = self._numbering.label(list_id, int(depth or 0)) if text.strip() else ""
        text = f"{label} {text}" if label and not (level and label == "-") else text
        fonts = (run.find("rPr/rFonts") for run in paragraph.iterfind("r[t]"))
        is_typed = {font is not None and bool(_CODE_FONT.search(font.get("ascii", ""))) for font in fonts}
        if level:
            yield Piece(text, HEADING, level, page)
        elif _CODE_STYLE.search(name) or is_typed == {True}:
            yield Piece(text, CODE, page=page)
        else:
            is_item = label and not label.strip("（）、 ").startswith(tuple("一二三四五六七八九十第"))
            kind = MARKUP if name.lower().startswith("toc ") else LIST if is_item else PROSE
            lines = broken_lines(text)
            size = bold_size(paragraph) if kind == PROSE and len(lines) == 1 else None
            yield from (Piece(line, kind, page=page, origin=size) for line in lines)
        for box in boxes:
            yield from self._walk(box)

    def _text(self, parent: Any, style: str, parts: list[str], boxes: list[Any]) -> int | None:
        """Add what is shown to `parts`, and text boxes to `boxes`. Return the page on which it starts."""
        page = self._page
        for element in parent:
            tag = element.tag
            if tag == "t":
                parts.append(self._formatted(element.text or "", parent, parts[-1] if parts else ""))
            elif tag in _CHARACTERS:
                parts.append(_CHARACTERS[tag])
            elif tag == "sym":
                parts.append(symbol(element.get("font", ""), int(element.get("char", "20"), 16)))
            elif tag in ("oMath", "oMathPara"):
                parts.append(equation(element))
            elif tag == "txbxContent":
                boxes.append(element)
            elif tag == "lastRenderedPageBreak" and self._page:
                self._page += 1
                page = page if parts else self._page
            elif (tag, element.get("id")) in self._notes:
                self._cited.append(self._notes.pop((tag, element.get("id"))))
            elif tag not in _UNSEEN and not (tag == "r" and self._is_hidden(element, style)):
                is_first = not parts
                own_page = self._text(element, style, parts, boxes)
                page = own_page if is_first else page
        return page

    def _formatted(self, text: str, run: Any, before: str) -> str:
        if (font := run.find("rPr/rFonts")) is not None and font.get("ascii") == "Symbol":
            return "".join(symbol("Symbol", ord(c)) if ord(c) >> 8 in (0, 0xF0) else c for c in text)
        return raised(text, before) if value(run, "rPr/vertAlign") == "superscript" else text

    def _is_hidden(self, run: Any, style: str) -> bool:
        """Struck text counts too, since it is no statement."""
        own = run.find("rPr")
        own_style = value(own, "rStyle")
        return any(
            (value(own, name) or self._styled(own_style, f"rPr/{name}") or self._styled(style, f"rPr/{name}"))
            not in OFF
            for name in ("vanish", "strike", "dstrike")
        )

    def _of_style(self, style_id: str, path: str) -> str:
        """Return a setting of a style, or of the nearest one that it is based on."""
        for _ in range(10):
            if found := value(style := self._style(style_id), path):
                return found
            style_id = value(style, "basedOn")
        return ""


def _without_namespaces(root: Any) -> Any:
    """Strict and Transitional files differ in these."""
    local = cache(lambda name: name.rpartition("}")[2])
    for element in root.iter():
        element.tag = local(element.tag)
        for key, text in element.items():
            element.set(local(key), text)
    return root


def _own(parent: Any, tag: str) -> Iterator[Any]:
    """Yield a table's rows or a row's cells, which content controls may wrap."""
    for child in parent:
        yield from [child] if child.tag == tag else _own(child, tag)
