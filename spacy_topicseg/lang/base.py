"""What a language tells the rest of the package."""

from dataclasses import dataclass, fields, replace

NEVER = "(?!)"


@dataclass(frozen=True)
class Rules:
    """Every field is optional. A `str` under "Patterns" is a regular expression."""

    # Settings, which hold for this language alone.
    stemmer: str | None = None
    """A Snowball algorithm. By default, the one with the language's code, if there is one."""
    sentence_rules: str | None = None
    """The sentencex language for text with no Chinese. By default, the language's own."""
    cuts_han: bool = False
    """Whether the language's tokenizers cut runs of Han characters into words."""
    unit: str = "words"
    """What a budget counts by default."""

    # Words, in small letters.
    stop_words: frozenset[str] = frozenset()
    """Besides spaCy's for the language."""
    outcomes: frozenset[str] = frozenset()
    """Words whose opposite turns the news around. They are never stop words."""
    spellings: tuple[tuple[str, str], ...] = ()
    """Words that count as another."""
    list_adverbs: tuple[tuple[str, int], ...] = ()
    """Words, as written, that number a paragraph; 0 stands for the last."""
    weekdays: tuple[tuple[str, ...], ...] = ()
    """Each way to name the seven days, from Monday."""
    today: tuple[str, ...] = ()
    yesterday: tuple[str, ...] = ()

    # Patterns, matched at the start of a word in small letters.
    negation: str = NEVER
    negative_contraction: str = NEVER
    figure: str = NEVER

    # Patterns, matched at the start of a line or sentence.
    numbered_heading: str = NEVER
    leans_back: str = NEVER
    """A sentence that refers to the one before it."""

    # Patterns, searched for in a short line.
    credit: str = NEVER
    """A byline or a source, which may close a text."""

    def plus(self, other: "Rules") -> "Rules":
        """Return these settings, with the words and patterns of both languages."""
        joined: dict = {}
        for field in fields(self):
            own, others = getattr(self, field.name), getattr(other, field.name)
            if field.default == NEVER:
                joined[field.name] = "|".join(each for each in (own, others) if each != NEVER) or NEVER
            elif isinstance(own, frozenset):
                joined[field.name] = own | others
            elif isinstance(own, tuple):
                joined[field.name] = own + others
        return replace(self, **joined)
