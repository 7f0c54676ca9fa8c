"""spaCy tokenizers: one for Chinese, and a tuning of the rule-based one."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from spacy.lang.en.punctuation import TOKENIZER_INFIXES as ENGLISH_INFIXES
from spacy.lang.punctuation import TOKENIZER_PREFIXES, TOKENIZER_SUFFIXES
from spacy.lang.tokenizer_exceptions import URL_MATCH, URL_PATTERN
from spacy.language import Language
from spacy.lookups import Table
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import (
    DummyTokenizer,
    compile_prefix_regex,
    compile_suffix_regex,
    get_package_path,
    is_package,
)
from spacy.vocab import Vocab

from ..errors import SettingError, require
from ..lang.jieba import cut
from ..lang.script import CLOSERS, STOPS
from .blocks import Block

# What must hold where one of spaCy's rules matches. A suffix that starts with a letter is a unit.
# spaCy strips marks one at a time, in quadratic time, so a run of 100 is left whole.
_PREFIX_GUARD = r"^(?![a-z0-9]|[\W_]{100})"
_SUFFIX_GUARD = r"(?=[^A-Za-z0-9]|(?<=[0-9])[A-Za-z])(?<![\W_]{100})"
_INFIX_GUARD = "(?=[^A-Za-z0-9])"
_URL_GUARD = r"(?=[^.]*\.)(?!(?:[^:]*+:){100})"  # Its pattern starts over at every colon.
# As in 2019.The, (CNN)The and you."James
_LOST_SPACE = r'(?:(?<=[0-9])\.|(?<=[A-Z]{2})\)|(?<=[a-z][.!?])["“”])(?=[A-Z][a-z])'
_PLAIN_WORD = r"([A-Za-z]+)(,|(?<=[a-z])\.)?"
_SOLID = re.compile(r"\S+")
_USER_TABLE = "topicseg_user_words"
_AFTER_ENTRY = re.compile(r"(?:\s+\d+)?(?:\s+[a-z]{1,4})?$")
_CACHED_WORDS = 100_000
_SETTINGS = """rules prefix_search suffix_search infix_finditer token_match url_match faster_heuristics
max_cache_size""".split()


class JiebaTokenizer(DummyTokenizer):
    """Cuts Chinese into words and keeps the words of other scripts whole. It needs no download.

    A user's words are kept in the vocab's lookups, with which they are saved.
    """

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        pieces = cut(text, user_words_of(self.vocab))
        if " " not in text:
            return Doc(self.vocab, words=pieces, spaces=[False] * len(pieces))
        return _doc_of(self.vocab, pieces)

    def add_words(self, words: Iterable[str]) -> None:
        """Keep these words whole. Add them before any old collection, which is counted by its words."""
        new = [words] if isinstance(words, str) else list(words)
        for word in new:
            require(isinstance(word, str) and word.split() == [word], "a word", "text with no spaces", word)
        known = dict.fromkeys([*user_words_of(self.vocab).split(), *new])
        self.vocab.lookups.set_table(_USER_TABLE, Table(_USER_TABLE, {"words": "\n".join(known)}))

    def initialize(
        self,
        get_examples: Any = None,
        *,
        nlp: Any = None,
        user_dict: str | Path | None = None,
        pkuseg_model: Any = None,
        pkuseg_user_dict: Any = None,
    ) -> None:
        """Read a dictionary in UTF-8, with a word on each line. jieba's frequencies and tags may follow.

        spaCy hands pkuseg's settings to every tokenizer of Chinese.
        """
        if user_dict is None:
            return
        try:
            lines = Path(user_dict).read_text(encoding="utf-8-sig").splitlines()
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", "save it as UTF-8")
            raise SettingError(f"the user dictionary {user_dict} cannot be read: {cause}") from None
        entries = (_AFTER_ENTRY.sub("", line.strip()) for line in lines if not line.startswith("#"))
        self.add_words(filter(None, entries))


def user_words_of(vocab: Vocab) -> str:
    return vocab.lookups.get_table(_USER_TABLE)["words"] if _USER_TABLE in vocab.lookups else ""


def _doc_of(vocab: Vocab, pieces: Sequence[str]) -> Doc:
    """Return the Doc of a text that is cut into words and runs of white space."""
    words: list[str] = []
    spaces: list[bool] = []
    for piece in pieces:
        if piece[0] == " " and words:
            spaces[-1] = True
            piece = piece[1:]
        if piece:
            words.append(piece)
            spaces.append(False)
    return Doc(vocab, words=words, spaces=spaces)


def tokenize_around(tokenize: Callable[[str], Doc], text: str, markup: Sequence[Block]) -> Doc:
    """Tokenize a text as if its markup were white space, so that no token holds both a word and markup."""
    if not markup:
        return tokenize(text)
    edges = [0, *(edge for block in markup for edge in block[:2]), len(text)]
    blanked = "".join(" " * (b - a) if i % 2 else text[a:b] for i, (a, b) in enumerate(pairwise(edges)))
    doc = tokenize(blanked)
    if len(doc) and doc[-1].idx + len(doc[-1].text_with_ws) != len(text):  # It drops or folds white space.
        return tokenize(text)
    cuts = {edge for run in _SOLID.finditer(text) for edge in run.span()}
    inner = [*edges[1:-1], *doc.to_array("IDX").tolist()]
    cuts.update(at for at in inner if at < len(text) and not text[at].isspace())
    return _doc_of(doc.vocab, [text[a:b] for a, b in pairwise(sorted({0, *cuts, len(text)}))])


def tune_tokenizer(nlp: Language) -> Language:
    """Let a rule-based tokenizer end a token, and so a sentence, at a Chinese stop or a lost space.

    Make it faster.

    spaCy caches no word that follows a text's first special case, such as a line break, and tries every
    rule at every letter of such a word. A test before the rules skips the places where none can match.
    """
    if not isinstance(nlp.tokenizer, Tokenizer):
        return nlp
    tokenizer: Any = nlp.tokenizer
    special_cases, tokenizer.rules = tokenizer.rules, {}  # Each new pattern would load them all again.
    for name, stock, guard in (
        ("prefix_search", compile_prefix_regex(TOKENIZER_PREFIXES), _PREFIX_GUARD),
        ("suffix_search", compile_suffix_regex(TOKENIZER_SUFFIXES), _SUFFIX_GUARD),
    ):
        if getattr(tokenizer, name) == stock.search:
            setattr(tokenizer, name, _guarded(guard, stock.pattern).search)
    if tokenizer.url_match == URL_MATCH:
        tokenizer.url_match = _guarded(_URL_GUARD, URL_PATTERN).match
    infixes: list[Any] = list(nlp.Defaults.infixes or ())
    pattern = "|".join([*filter(str.strip, infixes), f"[{STOPS}]+[{CLOSERS}]*|】", _LOST_SPACE])
    guard = _INFIX_GUARD if infixes == list(ENGLISH_INFIXES) else ""
    tokenizer.infix_finditer = _guarded(guard, pattern).finditer
    tokenizer.rules = special_cases
    if hasattr(tokenizer, "max_cache_size"):
        tokenizer.max_cache_size = _CACHED_WORDS
    return nlp


def _guarded(guard: str, pattern: str) -> re.Pattern[str]:
    return re.compile(f"{guard}(?:{pattern})")


def plain_word_matcher(tokenizer: Tokenizer) -> Callable[[str], re.Match[str] | None]:
    """Return a test for a word and its comma or stop, which are two tokens unless a special case says else.

    Only under the guards is that sure; with other rules, nothing matches.
    """
    rules = tokenizer.prefix_search, tokenizer.suffix_search, tokenizer.infix_finditer, tokenizer.url_match
    patterns = (getattr(getattr(rule, "__self__", None), "pattern", "") for rule in rules)
    is_guarded = all(map(str.startswith, patterns, (_PREFIX_GUARD, _SUFFIX_GUARD, _INFIX_GUARD, _URL_GUARD)))
    return re.compile(_PLAIN_WORD if is_guarded and not tokenizer.token_match else "(?!)").fullmatch


def bare_copy(tokenizer: Any) -> Any:
    """Return the tokenizer on a new vocab that computes no word attributes; None for another kind."""
    if type(tokenizer) is Tokenizer:
        return Tokenizer(
            Vocab(), **{name: getattr(tokenizer, name) for name in _SETTINGS if hasattr(tokenizer, name)}
        )
    if type(tokenizer) is not JiebaTokenizer:
        return None
    return JiebaTokenizer(Vocab(lookups=tokenizer.vocab.lookups))


def pkuseg_model_of(pipeline: str) -> str:
    """Return the folder of the pkuseg model inside a spaCy pipeline, given by name or path."""
    folder = get_package_path(pipeline) if is_package(pipeline) else Path(pipeline)
    for model in sorted(folder.glob("**/tokenizer/pkuseg_model")):
        return str(model)
    raise SettingError(
        f"no pkuseg model was found in {pipeline!r}: run `python -m spacy download zh_core_web_sm`"
    )
