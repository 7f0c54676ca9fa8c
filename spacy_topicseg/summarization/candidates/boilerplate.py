"""Find the sentences that stand in a news text but are not news: captions, credits and a site's own words."""

import re
from collections.abc import Iterator

import numpy as np

from ...lang.script import is_closed, narrow, one_line
from ...text.layout import Flag, Layout
from ...util.arrays import Array, distinct, opens_run

MONTH = "May"
AGENCY = "AP"
# Phrases are in small letters. The sure ones are never news; the others are, unless a reader is addressed.
_SURE = """all rights reserved|click here|enable scripts|enable javascript|contributed to this report|©
contributed to this story|this article was|this material may|this page is best|ap photo|file photo|/getty
media playback|not play media|image caption|image copyright|photograph: |(photo|(image|(credit|(reporting by
skip to main|skip to content|版权所有|版权声明|版权归|免责声明|责任编辑|不得转载|禁止转载|转载请|原标题|点击查看
点击进入|点击这里|点击上方|点击下方|扫码关注|欢迎关注|欢迎订阅|您的浏览器|上一页|下一页|延伸阅读|相关阅读|登录/注册
资料图|图片来源|图源|供图"""
_DOUBTFUL = """javascript|browser|cookies|privacy policy|terms of use|terms of service|newsletter|subscribe
sign up|log in|follow us|share this|http|www.|@|二维码|客户端|公众号|浏览器|订阅"""
_ADDRESSES_READER = re.compile(
    r"(?i)\b(?:you|your|our|us at|we use|this (?:web)?site|welcome)\b|您|请|本[站网文]|欢迎"
).search
_QUOTES_SOMEONE = re.compile(r'["“]|\b(?:said|says|told)\b|表示|称').search
_STARTS = re.compile(
    r"(?i:\W*(?:(?:subscribe|related|advertisement|watch|see also|sources?|credit|tags?)(?:[:.]|$)"
    r"|copyright (?:\d|\(c\))|(?:please|subscribe (?:to|now|today|for)|read (?:more|the|our)|click|follow \S+ on)\b(?![^\"“]*[\"”])"
    r"|(?:photo(?:graph)?|image|picture|video|caption|updated|published|last (?:updated|modified)) ?(?::|by |- )))"
    r"|By (?:[A-Z][\w.'-]+ ?){2,3}(?:\W*$|and (?:[A-Z][\w.'-]+ ?){2,3}\W*$|, [A-Z]\w+ (?:[A-Z]\w+ ?){1,3}$)"
    rf"|(?:Figure|Fig\.|Table) \d+[:.]|(?:{AGENCY} )?(?:\w+day,? )?{MONTH} \d\d?(?:, \d{{4}})?(?::|, [A-Z][a-z]+ [A-Z]\w+:) "
    r"|\W*(?:(?:来源|作者|编辑|责编|撰文|摄影|图片|校对|审核|文|图)\s*[:：/|｜]|(?:本报|新华社)记者\s|[上下左右]?图为"
    r"|请(?:关注|订阅|下载|登录|启用|开启|点击))|这是.{0,40}拍摄的|\d+月\d+日，.{2,6}。$"
).match
_PICTURE_CREDIT = r"(?:\((?:Getty Images|Associated Press|AP Photo[^)]*)\)|[\s/]摄|记者.{2,8}摄|新华社发)\W*$"
_ENDS = re.compile(
    rf"{_PICTURE_CREDIT}|^\({AGENCY}\)$|[a-z.], (?:\w+day,? )?{MONTH} \d\d?, \d{{4}}\.$"
).search
_IS_CREDIT = re.compile(
    rf"\W*(?:Photo(?:graph)?(?::| by)|AP Photo|图片来源)|.{{0,16}}?{_PICTURE_CREDIT}"
).match
_TAIL, _LONGEST_CREDIT = 40, 60


def worded_as_boilerplate(layout: Layout) -> Array:
    """Mark the sentences that are worded as a caption, a credit or a site's message."""
    texts = [narrow(text if text.isprintable() else one_line(text)) for text in layout.sentence_texts]
    result = np.array([bool(_STARTS(text) or _ENDS(text[-_TAIL:])) for text in texts], dtype=bool)
    small = [text.lower() for text in texts]
    whole, ends = "\n".join(small), np.cumsum([len(text) + 1 for text in small])
    result[ends.searchsorted(list(_places(_SURE, whole)), side="right")] = True
    for index in set(ends.searchsorted(list(_places(_DOUBTFUL, whole)), side="right").tolist()):
        text = texts[index]
        result[index] |= bool(_ADDRESSES_READER(text) or not is_closed(text)) and not _QUOTES_SOMEONE(text)
    # A picture's credit gives away the caption before it.
    for index in (result & ~layout.sentences.opens_paragraph).nonzero()[0].tolist():
        result[index - 1] |= len(texts[index]) < _LONGEST_CREDIT and bool(_IS_CREDIT(texts[index]))
    return result


def _places(phrases: str, text: str) -> Iterator[int]:
    """Yield where the phrases occur. A plain search for each is many times faster than one pattern for all."""
    for phrase in phrases.replace("\n", "|").split("|"):
        place = text.find(phrase)
        while place >= 0:
            yield place
            place = text.find(phrase, place + 1)


def repeated_boilerplate(layout: Layout, copy_of: Array) -> Array:
    """Mark the sentences that several different documents carry, and that have little to do with any of them.

    `copy_of` gives each sentence's first copy. A first sentence that all share is most often an agency's
    lead, so that one must also address the reader.
    """
    words, document, n = layout.words, layout.document, len(layout.sentences)
    n_documents = int(document[-1]) + 1
    document_frequency = np.bincount(distinct(copy_of * n_documents + document) // n_documents, minlength=n)[
        copy_of
    ]
    is_repeated = document_frequency >= min(3, max(2, n_documents))
    if not is_repeated.any():
        return is_repeated
    # A document that is reprinted whole repeats its news as well.
    has_own_text = np.bincount(document, document_frequency == 1) > 0
    is_repeated &= np.bincount(copy_of, has_own_text[document], n)[copy_of] >= np.minimum(
        document_frequency, 3
    )
    index, is_content = layout.vocabulary[1], words.has(Flag.CONTENT)
    elsewhere = np.bincount(index, ~is_repeated[words.sentence])[index] > 0
    shared = layout.per_sentence(elsewhere & is_content) / np.maximum(1, layout.per_sentence(is_content))
    body = (layout.sentences.heading == 0).nonzero()[0]
    leads = np.bincount(copy_of[body[opens_run(document[body])]], minlength=n)[copy_of]
    lasts = np.bincount(copy_of, np.diff(document, append=n_documents), n)[copy_of]
    result = (
        is_repeated
        & (leads == 0)
        & ((shared < 0.3) | ((lasts >= document_frequency) & (shared < 0.6)) | (lasts >= 4))
    )
    for sentence in (is_repeated & ~result).nonzero()[0].tolist():
        text = layout.sentence_texts[sentence]
        result[sentence] = bool(_ADDRESSES_READER(text) and shared[sentence] < 0.6) or not is_closed(text)
    return result
