"""Mail: one message, or a mailbox of them."""

import email
import email.policy
import re
from collections.abc import Iterator
from email.message import EmailMessage
from typing import Any

from ..doc.documents import Document
from ..errors import InputError
from ..text.blocks import MARKUP, Block
from .html_text import pieces_of, tree_of
from .pieces import written
from .source import Source

_ENVELOPE = re.compile(rb"(?:\A|(?<=\n))From [^\n]*\d:\d\d[^\n]*\n(?=[!-9;-~]+:)")
_PADDED = re.compile(rb"(?im)^((?:content-transfer-encoding: ?\S+)?)[ \t]+(?=\r?$)")
"""Blanks that an editor has left, for which the library would not decode the body."""
_QUOTE_MARKS = re.compile(r"(?m)^>[> ]*")
_ATTRIBUTION = re.compile(
    r"(?m)^(?=.{0,200}$)(?=.*\d{4})(?=.*(?:\w@\w|\d:\d\d))((?:> ?)*+)(.*[:：])[ \t]*\n(?:[> ]*\n)?(?=\1 ?>)"
)
"""The line, with a year and a time or an address, that says whose the quotation below it is."""
_LINE = re.compile(r"\S(?:.*\S)?")


def read_mail(source: Source) -> Iterator[Document]:
    data, n_attached = source.data().removeprefix(b"\xef\xbb\xbf").lstrip(), 0
    messages = [each for each in _ENVELOPE.split(data) if each] or [b""]
    for number, raw in enumerate(messages, 1):
        place = f"{source.name}:{number}" if _ENVELOPE.match(data) else source.name
        try:
            with source.parsing("a mail message"):
                message = email.message_from_bytes(_PADDED.sub(rb"\1", raw), policy=email.policy.default)
                document = _document(message, place, source)
                n_attached += sum(1 for _ in message.iter_attachments())
        except InputError as error:
            source.on_error(InputError(f"{place}: {error}"))
        else:
            yield document
    if n_attached:
        source.skip(f"attachments were not read: {n_attached}")


def _document(message: EmailMessage, place: str, source: Source) -> Document:
    if not any(name in message for name in ("from", "subject", "date")):
        raise InputError("it is not a mail message")
    body: Any = message.get_body(("html", "plain"))
    if body is None:
        raise InputError("the message has no text")
    text, blocks = source.decode(body.get_payload(decode=True), body.get_content_charset()), list[Any]()
    if body.get_content_subtype() == "html":
        text, blocks = written(pieces_of(tree_of(text, "html")))
    else:
        text = text.replace("\r\n", "\n")
        attributions = {line.strip() for _, line in _ATTRIBUTION.findall(text)}
        text = _QUOTE_MARKS.sub("", text)
        if str(body.get_param("format")).lower() == "flowed":
            text = re.sub(r"(?<=\S)(?<!--) \n(?=.)", "" if body.get_param("delsp") else " ", text)
        text = text.strip()
        lines = _LINE.finditer(text) if attributions else ()
        blocks = [Block(*line.span(), MARKUP) for line in lines if line[0] in attributions]
    # Mail programs call GBK gb2312, for which Python's codec has too few characters.
    subject = next((value for name, value in message.raw_items() if name.lower() == "subject"), "")
    title = message.policy.header_fetch_parse("subject", re.sub(r"(?i)=\?gb2312\?", "=?gb18030?", subject))
    details = {"title": title, "date": message["date"], "source": message["from"]}
    return source.document(text if text.strip() else str(title), blocks, id=place, **details)
