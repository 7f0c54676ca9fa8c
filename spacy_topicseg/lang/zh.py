"""Chinese. Its script is in `script`, and its word segmenter in `jieba`."""

import importlib
import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from spacy.lang.zh.stop_words import STOP_WORDS

from .base import Rules

NUMERALS = "一二三四五六七八九十"
LIST_ITEM = re.compile(
    rf"(?P<before>[（(]|第|其)? ?(?P<number>\d{{1,2}}(?!\d)|[{NUMERALS}])"
    r"(?:(?P<bracket> ?[）)])|(?P<copula>[是要])|[、，,]|\.(?!\d)|个?方面|个问题)"
)
"""The label of a list's item. It takes Arabic numerals too."""
_NUMBER = f"[{NUMERALS}百零〇]{{1,4}}"


@cache
def _converter() -> Any:
    return importlib.import_module("opencc").OpenCC("t2s")


def _simplified(character: str) -> str:
    return "着" if character == "著" else _converter().convert(character)


def _read_number(tokens: Sequence[str]) -> int | float | None:
    text = "".join(tokens)
    # 两三 and 五六 are guesses, not 23 and 56; only a year or a padded number is read digit by digit.
    if text.isascii() or (1 < len(text) < 4 and set(text).isdisjoint("十百千万亿廿点零〇")):
        return None
    try:
        return importlib.import_module("cn2an").cn2an(re.sub("^1(?=[百千万亿]+$)", "一", text), "smart")
    except (ValueError, KeyError, IndexError):
        return None


RULES = Rules(
    stemmer="english",  # for the Latin words among the Chinese
    sentence_rules="en",
    cuts_han=True,
    unit="characters",
    stop_words=frozenset(STOP_WORDS),
    outcomes=frozenset(
        """上涨 下跌 上升 下降 增长 增加 减少 获胜 战胜 失利 有罪 批准 否决 同意 拒绝 承认 开放 关闭 封闭
        恢复 暂停 死亡 获救 成功 失败 合法 违法 阳性 阴性 允许 禁止 逮捕 释放 盈利 亏损""".split()
    ),
    hedges=frozenset("将 拟 或 恐 若 可能 计划 预计 有望 担心 如果 是否 疑似 网传 据传".split()),
    guesses=frozenset("疑似 恐 据信 据传".split()),
    denials=frozenset("否认 不实 谣言 辟谣 虚假 造谣".split()),
    conjunctions=frozenset("和及与、"),
    list_adverbs=(("首先", 1), ("其次", 2), ("再次", 3), ("最后", 0)),
    weekdays=tuple(tuple(week + day for day in "一二三四五六日") for week in ("周", "星期")),
    today=("今天", "今日"),
    yesterday=("昨天", "昨日"),
    retypings=((f"百分之([\\d.{NUMERALS}百零点]+)", r"\1%"),),
    number_readers=(_read_number,),
    fold_character=(_simplified,),
    numeral=f"[{NUMERALS}两百千万亿廿零〇点]$",
    negation=r"(?:[并並从從尚绝絕毫决暂暫仍还還])?[不没沒未无無](?![仅僅但论論过過断斷少同久来來锡疑管])|并非|否认|否認",
    figure=r"第?[一二两兩三四五六七八九十百千万萬亿億零〇]*[二两兩三四五六七八九十百千万萬亿億][一-龥]?$",
    numbered_heading=f"{_NUMBER}[、.．]|[（(]{_NUMBER}[）)]|第(?:{_NUMBER}|\\d+)(?:[章节節篇编条條]|部分)",
    leans_back=(
        r"\W*(?:(?:但是?|不过|然而|而且?|同时|此外|另外|随后|目前|据悉|所以)[，,]?)?"
        r"(?:[对为因由如据至从]此|此(?:举|外?人|事|言|话|案|番)|[他她它](?!人)|其(?![实次他它余中间])|其中|该|上述|[前后]者|这(?:[一些也是就样种将让使对]|意味)|例如|比如|也就是说|否则|不仅如此|果不其然|同日|片中|文中|因为(?![^。]*所以))"
        r"|[^，。：]{0,8}，[他她]们?(?:还|也|又)?(?:表示|说|称|认为|指出|强调|透露|回应)"
        r"|“[^”]*”[，,]?[他她]"
    ),
    goes_on=r"(?<=[？！]”)(?:[时的等后之，、；]|[^，。“：]{1,6}[问说喊叫]道?。)|(?<=。”)[^，。“：]{1,8}(?:说道?|表示)。",
    dateline=(
        r"(?:【[^】]{0,16}(?:[讯电报网社闻]|报道|消息|记者[^】]{1,12})】\s*|[（(][^）)]{0,10}记者[^）)]{1,24}[）)]\s*|本报讯\s*"
        r"|[^，。；“]{0,16}(?:\d月\d+日|[社网报闻])(?:专?电|讯|消息)(?:\s*[（(][^）)]{1,30}[）)]\s*|[\s：:，,]+)"
        # A microblog's tags, and the names before a reply or a repost.
        r"|【?#[^#\s]{2,30}#】?\s*|(?://|回复)@[^:：\s]{1,30}[:：]){1,5}(?=[\w“《])"
    ),
    calendar=f"(?:周|星期)[{NUMERALS[:6]}日]$|[今昨去明][天日年]|[上下]午",
    date=r"(?=\d{4}年|\d\d?[月日])(?<!\d)(?:(?P<year>\d{4})年)?(?:(?P<month>\d\d?)月)?(?:(?P<day>\d\d?)[日号])?",
    opens_clause="然后|但是|所以|因为|那么|接下来|另外|而且",
    credit=r"[一二][○〇零九].{2}年|记者|编辑|作者|来源|通讯员|实习生|摄|[报网社刊]$|更多|点击",
)
