"""Take out what is not the author's words, and leave the text readable.

Every pattern is bounded or anchored, so that cleaning takes time linear in the text.
"""

import html
import html.entities
import re
import unicodedata
from collections.abc import Callable
from functools import cache

from topiclab.text.words.lexicon import HAN
from topiclab.text.words.settings import TokenSettings

_INVISIBLE = re.compile("[\xad\u200b-\u200f\u2060\ufe0f\ufeff\ud800-\udfff]")
_WIDE_MARKS = [(mark, unicodedata.normalize("NFKC", mark)) for mark in "，：；！？（）…\u3000\xa0"]
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd™]")
# Scrapers often lose the ampersand of "&#39;".
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,10});| ?(?<![\w&])(#3[469]|#14[5-8]|#151|quot);")
_TAG_NAMES = (
    "a|abbr|article|b|big|blockquote|body|br|button|center|cite|code|dd|del|div|dl|dt|em|embed|"
    "figcaption|figure|font|footer|form|h[1-6]|head|header|hr|html|i|iframe|img|inf|input|ins|"
    "label|li|link|main|mark|meta|nav|o:p|ol|p|pre|s|section|small|source|span|strike|strong|sub|"
    "sup|svg|table|tbody|td|th|thead|title|tr|tt|u|ul|video|wbr"
)
_TAG = re.compile(
    rf"</?(?:{_TAG_NAMES})(?:\s[^<>=]{{0,200}}=[^<>]{{0,2000}}|\s?/?)>"
    r"|<正>"  # CNKI's mark for an abstract taken from the body
    r"|<(?:!--|!doctype|\?xml)[^<>]{0,2000}>",
    re.I,
)
_INLINE_TAG = re.compile(r"</?(?:b|em|font|i|inf|mark|span|strong|sub|sup|u)\b", re.I)
_LINK = re.compile(r"(?:https?://|ftp://|\bwww\.|\bt\.cn/)[\w\-.~:/?#@!$&*+;=%]+", re.I | re.A)
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+", re.A)
_REPOST = re.compile(r"//\s?@[\w-]{1,30}\s?[:：].*")
# A Latin name ends where Chinese begins, unless a space or a colon shows that it runs on.
_MENTION = re.compile(
    r"(?:回复|\bRT )?(?<![A-Za-z0-9])@"
    rf"(?:[\w-]{{1,30}}(?:[:：]|(?=[\s@]))|[A-Za-z0-9_-]{{1,30}}|[{HAN}][\w-]{{0,9}}(?![\w-]))"
)
_EMOTICON = re.compile(
    rf"\[(?:[{HAN}]{{1,6}}|[a-z]{{1,4}}[{HAN}]{{1,4}}|/?cp|doge|good|ok|no|awsl|yeah|haha|666)\]",
    re.I,
)
_STOCK = re.compile(
    r"转发微博|^Repost$|O?网页链接|(?:展开|收起)全文[cd]?|分享(?:图片|视频)(?!\w)|查看图片"
    r"|图片评论|L[\w-]{1,30}的(?:微博|秒拍)视频|(?:微博|秒拍)视频(?!\w)|我在这里[:：]"
    r"|[此该]用户(?:没有|未)(?:及时)?(?:填写|做出|进行)?评[论价](?:内容)?"
    r"|(?:评价方|用户|买家)(?:未及时|超时未|未)(?:做出|作出|填写)?评价(?:内容)?"
    r"|(?:系统)?默认(?:好评|评[价论])|您没有填写内容"
    r"|^\[(?:deleted|removed)\]$"
)
# The publisher's line that ends an abstract.
_COPYRIGHT = re.compile(
    r"(?<=[.!?)] )(?:(?:Crown )?Copyright )?(?:©|\([Cc]\)(?= \d{4}))[^\n]{0,250}$", re.M
)
_may_be_stock = re.compile(
    "发微博|网页链|全文|图片|视频|在这里|[用买][户家]|评价方|默认|填写"
).search
_SPACES = re.compile(r"[^\S\n]{2,}")


def clean(text: str, settings: TokenSettings = TokenSettings()) -> str:
    """The text without markup, links, @names and the like. Case and punctuation stay."""
    if settings.strip_markup:
        if ";" in text and ("&" in text or "#" in text or "quot;" in text):
            text = _ENTITY.sub(lambda m: _character(m[1] or m[2], m[0]), text)
        if "<" in text:
            text = _TAG.sub(_gap, _without_scripts(text))
    text = standard_forms(text, settings)
    if settings.strip_reposts and "//" in text:
        text = _REPOST.sub("", text)
    if settings.strip_links:
        text = _LINK.sub(" ", text) if "/" in text or "ww." in text or "WW." in text else text
        text = _EMAIL.sub(" ", text) if "@" in text else text
    if settings.strip_mentions and "@" in text:
        text = _MENTION.sub(" ", text)
    if settings.strip_stock_phrases and (len(text) < 10 or _may_be_stock(text)):
        text = _STOCK.sub(" ", text)
    if settings.strip_stock_phrases and ("©" in text or "(C) " in text or "(c) " in text):
        text = _COPYRIGHT.sub("", text)
    if settings.strip_emoticons and "[" in text:
        text = _EMOTICON.sub(" ", text)
    return (_SPACES.sub(" ", text) if "  " in text else text).strip()


def standard_forms(text: str, settings: TokenSettings) -> str:
    """One spelling for each character: half-width, simplified, and nothing invisible."""
    if not text.replace("\n", "").isprintable() or "™" in text or "\ufffd" in text:
        text = _CONTROL.sub(" ", text)
    if text.isascii():
        return text
    text = _INVISIBLE.sub("", text).replace("’", "'")
    if settings.half_width:
        # With the commonest marks out of the way, most Chinese takes NFKC's quick path.
        for wide, narrow in _WIDE_MARKS:
            text = text.replace(wide, narrow)
        text = unicodedata.normalize("NFKC", text)
    return _simplifier()(text) if settings.simplified else text


@cache
def _simplifier() -> Callable[[str], str]:
    import opencc

    return opencc.OpenCC("t2s").convert


def _character(name: str, original: str) -> str:
    if name.startswith("#"):
        return html.unescape(f"&{name};")
    return html.entities.html5.get(f"{name};", original.replace("&amp;", "&"))


def _gap(tag: re.Match[str]) -> str:
    """Search results mark hits inside words: <em>垃圾</em>分类 is one run of text."""
    return "" if _INLINE_TAG.match(tag[0]) else " "


def _without_scripts(text: str) -> str:
    """An unclosed <script> is someone writing about HTML, and what follows it stays."""
    lowered = text.lower()
    for name in ("script", "style"):
        if f"</{name}>" in lowered:
            *closed, rest = re.split(f"</{name}>", text, flags=re.I)
            opening = re.compile(rf"<{name}\b", re.I)
            text = " ".join([*(opening.split(part, 1)[0] for part in closed), rest])
    return text
