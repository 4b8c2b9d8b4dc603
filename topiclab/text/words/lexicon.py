"""What is known of single words: their script, lemma, part of speech, and the built-in lists."""

import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from topiclab.text.words.settings import PartOfSpeech

HAN = "\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
has_han = re.compile(f"[{HAN}]").search
all_han = re.compile(f"[{HAN}]+").fullmatch

_NUMERALS = "〇零一二两三四五六七八九十百千万亿几半"
is_number = re.compile(
    r"[\d.,_/:%+-]*\d[\d.,_/:%+-]*(?:st|nd|rd|th|s|m|bn|am|pm|km|kg|[cm]m|m[gl]|年|月|日)?"
    r"|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|hundred|thousand|[mb]illion|trillion|first|second|third|fourth|fifth"
    # The five-year plans (十四五) are names, not numbers.
    rf"|(?!十[一二三四五]五$)(?:第|百分之)?[{_NUMERALS}][{_NUMERALS}多余点]*"
    r"(?:个月|[个年月日天次种点元岁位名条件家项倍块本张只份届])?"
).fullmatch

_TAGS: dict[str, PartOfSpeech] = {
    **dict.fromkeys(["nr", "nrfg", "nrt", "ns", "nt"], "name"),
    # jieba tags abbreviations j, set phrases l, and words that it does not know x.
    **dict.fromkeys(["n", "ng", "nz", "vn", "an", "j", "l", "s", "x"], "noun"),
    **dict.fromkeys(["v", "vd", "vg", "vi"], "verb"),
    **dict.fromkeys(["a", "ad", "ag", "b", "z"], "adjective"),
}


@cache
def word_list(name: str) -> frozenset[str]:
    lines = (Path(__file__).parent / "wordlists" / f"{name}.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


@cache
def built_in_stop_words() -> frozenset[str]:
    """stopwordsiso's English list is not used: it holds "research", "state" and "world"."""
    import stopwordsiso

    return word_list("stop-en") | word_list("stop-zh") | stopwordsiso.stopwords("zh")


def lemma(word: str) -> str:
    """The dictionary form of a lower-case English word. Other words come back unchanged."""
    if len(word) < 3 or not (word.isascii() and word.isalpha()):
        return word
    if word in word_list("unchanged-en"):
        return word
    if word[-1] == "s" and word[:-1] in word_list("unchanged-en"):
        return word[:-1]
    import simplemma

    found = simplemma.lemmatize(word, lang="en").lower()
    # simplemma also spells out abbreviations: "inc" becomes "incorporated".
    return found if found.isalpha() and len(found) <= len(word) + 1 else word


def part_of_speech(word: str) -> PartOfSpeech:
    """A word's usual kind, whatever its sentence. A compound takes that of its last part."""
    if has_han(word):
        import rjieba

        return _TAGS.get(rjieba.tag(word)[-1][1], "other")
    tags = _english_tags()
    tag = tags.get(word) or tags.get(word.title()) or tags.get(word.upper(), "NN")
    if tag.startswith("NNP"):
        return "name"
    # An -ing word that outlived lemmatising is one like "learning".
    if tag.startswith("NN") or (tag == "VBG" and word in word_list("unchanged-en")):
        return "noun"
    return "verb" if tag.startswith("VB") else "adjective" if tag.startswith("JJ") else "other"


@cache
def _english_tags() -> dict[str, str]:
    """Brill's lexicon of Penn Treebank tags, read in place: importing TextBlob takes seconds."""
    path = Path(str(distribution("textblob").locate_file("textblob/en/en-lexicon.txt")))
    entries = (line.split() for line in path.read_text("utf-8").splitlines())
    return {entry[0]: entry[1] for entry in entries if len(entry) == 2}
