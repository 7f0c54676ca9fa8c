"""Word documents."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from ..doc.documents import Document
from ..errors import InputError
from .source import Source, check_size, heading, needs

_HEADING_STYLE = re.compile(r"(?i)(?:heading|标题) ?(\d)|title$")
# Inserted and linked text lies deeper than a paragraph's own runs.
_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]"


def read_docx(source: Source) -> Iterator[Document]:
    docx = needs("docx", "docx")
    data = io.BytesIO(source.data())
    try:
        check_size(sum(member.file_size for member in zipfile.ZipFile(data).infolist()))
        file = docx.Document(data)
        paragraphs = file.element.body.xpath(".//w:p[not(ancestor::w:txbxContent)]")
        used = {each.style for each in paragraphs}
        styles = {
            each.styleId: each.name_val or ""
            for each in file.styles.element.style_lst
            if each.styleId in used
        }
        blocks = [_block(each, styles) for each in paragraphs]
        details = file.core_properties
    except InputError:
        raise
    except Exception:  # A broken package fails in zipfile, zlib, lxml or python-docx, each in its own way.
        raise InputError("it is not a Word document, or is damaged or password-protected") from None
    title = details.title or next((block[2:] for block in blocks[:1] if block.startswith("# ")), None)
    yield source.document(blocks, title, details.created)


def _block(paragraph: Any, styles: dict[str, str]) -> str:
    text = "".join(run.text for run in paragraph.xpath(_RUNS))
    style = _HEADING_STYLE.match(styles.get(paragraph.style, ""))
    return heading(text, int(style[1] or 1)) if style else text
