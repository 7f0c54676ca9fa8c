"""What exports, feeds and pages call a document's parts, and how Chinese writes dates."""

import re

# Names are in small letters with no spaces or marks, the surest first.
FIELDS = {
    "text": """text 正文 content body 全文 内容 fulltext contenttext articlebody articletext bodytext maintext
    正文内容 文章内容 文章正文 新闻内容 新闻正文 微博正文 微博内容 评论内容 文本
    正文內容 內容 內文 article message""",
    "title": "title 标题 headline 文章标题 新闻标题 標題 题目 articletitle",
    "date": """date 发布时间 发布日期 published publishedat datepublished publishdate publisheddate
    publishtime publishedtime publicationdate pubdate pubtime 发表时间 发表日期 发文时间 发文日期
    發布時間 發佈時間 日期""",
    "time": "时间 時間 datetime createdat created createtime postedat posted time timestamp 创建时间",
    "modified": "updated updatedat modified datemodified lastmod lastmodified 更新时间 修改时间",
    "id": "id",
    "link": """link url 链接 原文链接 文章链接 新闻链接 网址 原文地址 連結 網址 permalink articleurl
    sourceurl weburl""",
    "source": "source 来源 來源 文章来源 媒体 媒体名称 sourcename publisher publication outlet",
}

NO_SPEAKERS = frozenset(
    """author keywords subject summary abstract note example location place address from to
    作者 关键字 关键词 摘要 内容摘要 地点 地址 电话 备注 注""".split()
).union(*(names.split() for names in FIELDS.values()))
"""Words that open a line with a colon in forms and listings."""

PUBLISHED = re.compile(
    r"(?i)(?:发布|发表|發[布佈表]|发稿|发文|刊发)(?:时间|日期|時間|于)?|\b(?:published|posted)\b"
)
NOT_PUBLISHED = re.compile(
    r"(?i)更新|修改|成文|截止|今天是|\b(?:updated?|modified|edited|retrieved|accessed|since)\b"
)
MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?"

CHINESE_DAY = re.compile(r"(?:(\d{4}|\d\d)\s*年\s*)?(\d\d?)\s*月\s*(\d\d?)\s*[日号號]?")
_WEEKDAY = re.compile(r"\(?(?:星期|周|週|礼拜)[一二三四五六日天]\)?")
_CLOCK = re.compile(
    r"(?:(上午|早上|凌晨|清晨)|(中午)|(下午|傍晚|晚上|晚))?\s*(\d\d?)[:时時点點](?:(\d\d?)[:分]?|(半))?(?:(\d\d)秒?)?"
)


def plain_clock(text: str) -> str:
    """Rewrite what follows a date, such as 周三 下午3点半, as 15:30:00."""
    text = _WEEKDAY.sub("", text).strip()
    if text.isascii() or not (clock := _CLOCK.fullmatch(text)):
        return text
    morning, noon, evening, hour, minute, half, second = clock.groups()
    is_late = int(hour) < (12 if evening else 3 if noon else 0)
    hour = 0 if morning == "凌晨" and hour == "12" else int(hour) + 12 * is_late
    return f"{hour}:{30 if half else minute or 0:0>2}:{second or '00'}"
