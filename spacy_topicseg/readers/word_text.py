"""What Word shows for symbols, equations and numbered paragraphs. Tags come without their namespaces."""

import re
from collections import defaultdict
from typing import Any

OFF = ("", "0", "false", "off")
_SYMBOL = dict(
    zip(
        [*range(0x20, 0x7F), *range(0xA1, 0xE0)],
        " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
        "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
        strict=True,
    )
)
_WINGDINGS = {0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑", 0x6F: "☐", 0xA8: "☐", 0xE0: "→", 0xE8: "→"}
_ROMAN = [("", *"x xx xxx xl l lx lxx lxxx xc".split()), ("", *"i ii iii iv v vi vii viii ix".split())]
_HAN_DIGITS = ("", *"一二三四五六七八九")


def value(element: Any, path: str, default: str = "") -> str:
    found = None if element is None else element.find(path)
    return default if found is None else found.get("val", "true")


def symbol(font: str, code: int) -> str:
    """Return the character that a symbol font shows."""
    if font == "Symbol":
        return _SYMBOL.get(code & 0xFF, "\ufffd")
    is_picture = "dings" in font or not 0x20 <= code < 0xD800
    return _WINGDINGS.get(code & 0xFF, "•") if is_picture else chr(code)


def equation(element: Any) -> str:
    """Write an equation on one line."""
    if element.tag == "t":
        return element.text or ""
    if element.tag in ("del", "moveFrom") or element.tag.endswith("Pr"):
        return ""
    parts = [equation(child) for child in element if not child.tag.endswith("Pr")]
    text = "".join(parts)
    if element.tag == "d":
        return value(element, "dPr/begChr", "(") + ",".join(parts) + value(element, "dPr/endChr", ")")
    if element.tag == "nary":
        return value(element, "naryPr/chr", "∫") + " ".join(parts)
    if element.tag == "rad":
        return f"{''.join(parts[:-1])}√{_grouped(''.join(parts[-1:]))}"
    if element.tag == "f":
        return "/".join(map(_grouped, parts))
    if element.tag in ("sub", "sup") and text:
        return {"sub": "_", "sup": "^"}[element.tag] + _grouped(text)
    return " ".join(parts) if element.tag in ("func", "m", "mr", "eqArr", "oMathPara") else text


def _grouped(text: str) -> str:
    return text if text.isalnum() else f"({text})"


class Numbering:
    """Counts through the lists of numbering.xml."""

    def __init__(self, root: Any) -> None:
        shapes = {each.get("abstractNumId"): each for each in root.iterfind("abstractNum")}
        self._lists = {
            each.get("numId"): (each, shapes.get(value(each, "abstractNumId"), each))
            for each in root.iterfind("num")
        }
        self._counts: dict[Any, dict[int, int]] = defaultdict(dict)
        self._started: set[tuple[str, int]] = set()

    def label(self, list_id: str, level: int) -> str:
        """Count an item, and return its number as shown, or a dash for a bullet."""
        if list_id not in self._lists:
            return ""
        own, shape = self._lists[list_id]
        counts, form = self._counts[shape], shape.find(f"lvl[@ilvl='{level}']")
        restart = value(own, f"lvlOverride[@ilvl='{level}']/startOverride")
        if restart and (list_id, level) not in self._started:
            counts[level] = int(restart) - 1
        self._started.add((list_id, level))
        counts[level] = counts.get(level, int(value(form, "start", "1")) - 1) + 1
        for deeper in [each for each in counts if each > level]:
            del counts[deeper]

        def number(match: re.Match[str]) -> str:
            place = int(match[1]) - 1
            return _numeral(counts.get(place, 1), value(shape, f"lvl[@ilvl='{place}']/numFmt"))

        is_bullet = value(form, "numFmt", "bullet") == "bullet"
        return "-" if is_bullet else re.sub(r"%(\d)", number, value(form, "lvlText")[:40])


def _numeral(number: int, style: str) -> str:
    tens, ones = divmod(number, 10)
    if 0 < number < 100 and style.startswith(("chinese", "taiwanese", "japaneseCounting", "ideograph")):
        return (_HAN_DIGITS[tens] * (tens > 1) + "十") * (tens > 0) + _HAN_DIGITS[ones]
    if 0 < number < 100 and style.endswith(("Letter", "Roman")):
        letters = chr(97 + (number - 1) % 26) * ((number + 25) // 26)
        text = _ROMAN[0][tens] + _ROMAN[1][ones] if style.endswith("Roman") else letters
        return text.upper() if style.startswith("upper") else text
    return "" if style == "none" else str(number)
