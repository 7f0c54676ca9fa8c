"""English."""

from spacy.lang.en.stop_words import STOP_WORDS

from .base import Rules

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_PRONOUN = r"(?:[Hh]e|[Ss]he|[Tt]hey|[Hh]is|[Hh]er|[Tt]heir|[Hh]im|[Tt]hem)\b"
_TIME_OR_WORK = r"(?:paper|article|report|study|work|year|month|week|weekend|morning|afternoon|evening|season|summer|winter)"
_LINK = (
    r"(?:(?:But|And|Yet|So|However|Meanwhile|Instead|Still|Also|Then|Now|Later|Moreover|Nevertheless),? )?"
)

RULES = Rules(
    stop_words=frozenset(STOP_WORDS),
    outcomes=frozenset(
        """rose risen fell fallen increased decreased won lost guilty innocent convicted acquitted approved
        rejected accepted refused confirmed denied opened reopened closed dead died
        alive survived succeeded failed legal illegal positive negative higher lower allowed
        banned arrested released profit loss safe unsafe""".split()
    ),
    spellings=tuple((word, str(value)) for value, word in enumerate(_NUMBERS) if word != "one"),
    list_adverbs=(("First", 1), ("Second", 2), ("Third", 3), ("Fourth", 4), ("Finally", 0)),
    weekdays=(("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"),),
    today=("today",),
    yesterday=("yesterday",),
    negation=r"(?:no|not|never|neither|nor|none|nobody|nothing|cannot|without|\w++(?<=n)'t)$",
    negative_contraction=r"\w++(?<=n)'t$",
    figure=r"(?:(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|hundred|thousand|[mb]illion|trillion|dozen)s?$",
    numbered_heading=r"(?i:chapter|section|part|appendix) (?:\d+|[IVX]+|[A-Z])\b",
    leans_back=(
        # A pronoun that comes before any name, at the start or after a short opening phrase.
        rf"\W*{_LINK}(?:(?:[A-Z][a-z]*(?: [a-z\d'-]+| [A-Z][a-z]+day){{0,6}}, |(?:In|On|At|By|When|After|If) (?:[a-z]+ ){{0,2}}(?:[A-Z]\w+ (?=they |he |she ))?)?{_PRONOUN}"
        rf"|[Ii]ts?\b(?! (?:is|was|has been|will be|would be|remains|seems) [^.,]{{0,30}}\b(?:that|to|whether|how|if|why)\b)"
        rf"|[Tt]h(?:is(?! {_TIME_OR_WORK}\b)|at|ese|ose(?! who\b))\b|[Ss]uch\b|[Tt]he (?:latter|former [a-z]+s\b|same\b|other\b)|[Bb]oth [a-z]+[sd]\b)"
        r"|(?:Therefore|Thus|Hence|Otherwise|As a result|On the other hand|Or|(?:[A-Z]\w+ ){1,2}said(?=[,.])|For (?:example|instance)|In (?:other words|contrast|that case|response))\b"
        # A quotation whose speaker is a pronoun.
        r"|[\"“`].*[,?!] ?(?:[\"”]|'') ?(?:he|she|they) [a-z]+"
    ),
    credit=r"(?i:^by |\breport(?:er|ing)\b|\bcorrespondent\b)",
)
