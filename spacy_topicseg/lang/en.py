"""English."""

from collections.abc import Sequence

from spacy.lang.en.stop_words import STOP_WORDS

from .base import Rules

_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split()
_COUNTING = (*_NUMBERS[1:], *"thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split())
_PRONOUN = r"(?:[Hh]e|[Ss]he|[Tt]hey|[Hh]is|[Hh]er|[Tt]heir|[Hh]im|[Tt]hem)\b"
_TIME_OR_WORK = r"(?:paper|article|report|study|work|year|month|week|weekend|morning|afternoon|evening|season|summer|winter)"
_LINK = (
    r"(?:(?:But|And|Yet|So|However|Meanwhile|Instead|Still|Also|Then|Now|Later|Moreover|Nevertheless),? )?"
)
_STARTER = r"(?:The|An?|It|He|She|They|We|I|In|On|At|As|But|And|By|This|That|There|These|When|After|His|Her|Their|No)\b"
_SPEECH_VERB = r"(?:said|says|asked|asks|added|replied|wrote|shouted|cried|told)\b"
_NAME = r"(?:[A-Z][\w.'’-]* ){1,4}"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_CITY = r"[A-Z][A-Z.'-]{2,20}(?: [A-Z][A-Z.'-]{1,20}){0,4}(?:, [A-Z][\w. ]{1,24}?){0,2}"
_AGENCY = r"\((?:AP|AFP|UPI|PA|CNN|Reuters|Xinhua|Bloomberg)\)"
_DASH, _REPORT = r"(?:--|[—–]|- )", r"\s*(?=[\"“']?[A-Z\d])"
_CLOCK = r"\d\d?[.:]\d\d ?(?:[ap]m )?(?:BST|GMT|UTC|[ECMP][DS]?T) "


def _read_number(words: Sequence[str]) -> int | None:
    from text_to_num import text2num

    try:
        return text2num(" ".join("one" if word == "1" else word for word in words), "en")
    except ValueError:
        return None


RULES = Rules(
    stop_words=frozenset(STOP_WORDS),
    outcomes=frozenset(
        """rose risen fell fallen increased decreased won lost guilty innocent convicted acquitted approved
        rejected accepted refused confirmed denied opened reopened closed dead died
        alive survived succeeded failed legal illegal positive negative higher lower allowed
        banned arrested released profit loss safe unsafe""".split()
    ),
    hedges=frozenset(
        "will would could may might should must if whether fear plan expect hope allege propose threaten believe".split()
    ),
    guesses=frozenset("believe fear presume thought".split()),
    denials=frozenset("deny false untrue hoax rumour rumor fake debunk".split()),
    conjunctions=frozenset(("and", "or")),
    spellings=tuple((word, str(value)) for value, word in enumerate(_NUMBERS) if word != "one"),
    list_adverbs=(("First", 1), ("Second", 2), ("Third", 3), ("Fourth", 4), ("Finally", 0)),
    weekdays=(("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"),),
    today=("today",),
    yesterday=("yesterday",),
    retypings=(
        (r"can['’]t\b", "can not"),
        (r"won['’]t\b", "will not"),
        (r"n['’]t\b", " not"),
        ("cannot", "can not"),
        (r" per ?cent\b", "%"),
    ),
    number_readers=(_read_number,),
    numeral=rf"(?:{'|'.join(_NUMBERS)}|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion|trillion)$",
    negation=r"(?:no|not|never|neither|nor|none|nobody|nothing|cannot|without|\w++(?<=n)'t)$",
    negative_contraction=r"\w++(?<=n)'t$",
    figure=r"(?:(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|hundred|thousand|[mb]illion|trillion|dozen)s?$",
    numbered_heading=rf"(?i:chapter|section|part|appendix|article) (?:\d+|[IVX]+|[A-Z]|(?=[A-Z])(?i:{'|'.join(_COUNTING)}))\b",
    counting=_COUNTING,
    leans_back=(
        # A pronoun that comes before any name, at the start or after a short opening phrase.
        rf"\W*{_LINK}(?:(?:[A-Z][a-z]*(?: [a-z\d'-]+| [A-Z][a-z]+day){{0,6}}, |(?:In|On|At|By|When|After|If) (?:[a-z]+ ){{0,2}}(?:[A-Z]\w+ (?=they |he |she ))?)?{_PRONOUN}"
        rf"|[Ii]ts?\b(?! (?:is|was|has been|will be|would be|remains|seems) [^.,]{{0,30}}\b(?:that|to|whether|how|if|why)\b)"
        rf"|[Tt]h(?:is(?! {_TIME_OR_WORK}\b)|at|ese|ose(?! who\b))\b|[Ss]uch\b|[Tt]he (?:latter|former [a-z]+s\b|same\b|other\b)|[Bb]oth [a-z]+[sd]\b)"
        r"|(?:Therefore|Thus|Hence|Otherwise|As a result|On the other hand|Or|(?:[A-Z]\w+ ){1,2}said(?=[,.])|For (?:example|instance)|In (?:other words|contrast|that case|response))\b"
        # A quotation whose speaker is a pronoun.
        r"|[\"“`].*[,?!] ?(?:[\"”]|'') ?(?:he|she|they) [a-z]+"
    ),
    goes_on=(
        r"(?<=[A-Z]\.)[A-Z]\."  # Initials after a hyphen, as in R-N.Y.
        r"|(?<=\bMs\. )|(?<=\bal\. \[\d\])|(?<=\bal\. \[\d\d\])|(?<=\. )(?:said|says|told)\b"
        rf"|(?<=[ap]\.m\. )(?!{_STARTER})(?:\w+day|[A-Z]{{2,4}}|Eastern|Pacific|Central|{_MONTH})\b"
        # The speaker of a question or a cry.
        rf"|(?<=[?!][\"”] )(?:{_NAME}{_SPEECH_VERB}(?![^.]*[\"“])|{_SPEECH_VERB})"
    ),
    # sentencex ignores case, and so reads these as Ill., No. and the like.
    missed_stop=r'\.(?= [A-Z"“])(?:(?<= (?:no|me|mm)\.)|(?<= (?:ill|art|fed|may|ore|arc)\.)|(?<= miss\.))',
    dateline=(
        rf"(?:{_CITY} ?(?:,? {_MONTH} \d\d? )?(?:\([\w./ ]{{2,24}}\) ?)?{_DASH}|(?:[A-Z][\w.]+,? ){{0,3}}{_AGENCY} ?{_DASH}?"
        rf"|(?:\w+day,? )?(?:\d\d? {_MONTH}|{_MONTH} \d\d?,) \d{{4}},? (?:at )?{_CLOCK}){_REPORT}"
    ),
    calendar=r"\b(?:(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Satur)(?:day)?|Sunday|Jan(?:uary)?|Feb(?:ruary)?|Apr(?:il)?|June?|July?|Aug(?:ust)?|Sept?(?:ember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?|GMT|BST|[ECP][DS]T)\b|^(?:March|May)$|[ap]\.m",
    opens_clause=r"(?:and|but|so|then|okay|because|now|next)\b",
    credit=r"(?i:^by |\breport(?:er|ing)\b|\bcorrespondent\b)",
)
