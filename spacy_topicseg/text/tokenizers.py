"""spaCy tokenizers for text that holds Chinese."""

from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer, compile_infix_regex, get_package_path, is_package
from spacy.vocab import Vocab

from ..errors import SettingError
from .cutting import cut
from .script import CLOSERS, STOPS

_CACHED_WORDS = 100_000


class JiebaTokenizer(DummyTokenizer):
    """Cuts Chinese into words and keeps the words of other scripts whole. It needs no download."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        pieces = cut(text)
        if " " not in text:
            return Doc(self.vocab, words=pieces, spaces=[False] * len(pieces))
        words: list[str] = []
        spaces: list[bool] = []
        for piece in pieces:
            if piece[0] == " " and words:
                spaces[-1] = True
                piece = piece[1:]
            if piece:
                words.append(piece)
                spaces.append(False)
        return Doc(self.vocab, words=words, spaces=spaces)


def tune_tokenizer(nlp: Language) -> Language:
    """Let a rule-based tokenizer end a token, and so a sentence, at a Chinese stop; and cache more words."""
    if hasattr(nlp.tokenizer, "infix_finditer"):
        infixes = [*(nlp.Defaults.infixes or ()), f"[{STOPS}]+[{CLOSERS}]*"]
        nlp.tokenizer.infix_finditer = compile_infix_regex(infixes).finditer
    if hasattr(nlp.tokenizer, "max_cache_size"):
        nlp.tokenizer.max_cache_size = _CACHED_WORDS
    return nlp


def pkuseg_model_of(pipeline: str) -> str:
    """Return the folder of the pkuseg model inside a spaCy pipeline, given by name or path."""
    folder = get_package_path(pipeline) if is_package(pipeline) else Path(pipeline)
    for model in sorted(folder.glob("**/tokenizer/pkuseg_model")):
        return str(model)
    raise SettingError(
        f"no pkuseg model was found in {pipeline!r}: run `python -m spacy download zh_core_web_sm`"
    )
