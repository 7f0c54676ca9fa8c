"""What a language tells the rest of the package."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace

NEVER = r"\A(?!)"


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
    hedges: frozenset[str] = frozenset()
    """Words that make a statement a mere possibility, plan or claim. One form of each is enough."""
    guesses: frozenset[str] = frozenset()
    """Those that mark a mere guess at what has happened."""
    denials: frozenset[str] = frozenset()
    """Words that call a statement false."""
    conjunctions: frozenset[str] = frozenset()
    """Words, Han characters and marks that join the items of a list."""
    spellings: tuple[tuple[str, str], ...] = ()
    """Words that count as another."""
    list_adverbs: tuple[tuple[str, int], ...] = ()
    """Words, as written, that number a paragraph; 0 stands for the last."""
    counting: tuple[str, ...] = ()
    """The words for one, two and on, as in "Chapter Four"."""
    weekdays: tuple[tuple[str, ...], ...] = ()
    """Each way to name the seven days, from Monday."""
    today: tuple[str, ...] = ()
    yesterday: tuple[str, ...] = ()

    # Ways to type one statement.
    retypings: tuple[tuple[str, str], ...] = ()
    """A pattern in running text, and the form that stands for it."""
    number_readers: tuple[Callable[[Sequence[str]], int | float | None], ...] = ()
    """Each gives the value of a run of `numeral` tokens, which may open with "1"; or None."""
    fold_character: tuple[Callable[[str], str], ...] = ()
    """Each gives the standard form of a Han character."""

    # Patterns, matched at the start of a word in small letters.
    negation: str = NEVER
    negative_contraction: str = NEVER
    figure: str = NEVER
    numeral: str = NEVER
    """A word or Han character that is a number, or part of one."""

    # Patterns, matched at the start of a line or sentence.
    numbered_heading: str = NEVER
    leans_back: str = NEVER
    """A sentence that refers to the one before it."""

    goes_on: str = NEVER
    """What cannot open a sentence, though a stop comes before it. It may look behind."""
    missed_stop: str = NEVER
    """Sought anywhere: a sentence's full stop that sentencex takes for an abbreviation's."""
    dateline: str = NEVER
    """A place, an agency or a time that stands before a report, up to where the report starts."""
    opens_clause: str = NEVER
    """A word at which speech with no punctuation may be cut."""

    # Patterns, searched for.
    calendar: str = NEVER
    """A word that names a day or a month."""
    date: str = NEVER
    """A date in figures, with any of the groups `year`, `month` and `day`. Only one language may have it."""
    credit: str = NEVER
    """A short line with a byline or a source, which may close a text."""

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
