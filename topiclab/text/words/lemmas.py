"""The dictionary forms of English words. A form is looked up or seen in the corpus, never guessed."""

from collections.abc import Mapping

from topiclab.text.words.lexicon import english_tags, word_list

_INFLECTED = {"NNS": "NOUN", "JJR": "ADJ", "JJS": "ADJ", "VBD": "VERB", "VBN": "VERB"}
_MISREAD = {"routing": "route", "routed": "route", "mimicking": "mimic", "mimicked": "mimic"}
_ENDINGS = [("ies", "y"), ("s", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")]


def lemma(word: str) -> str:
    """The dictionary form of a lower-case English word. Other words come back unchanged."""
    if not _is_english(word) or _stays(word):
        return word
    if word[-1] == "s" and word[:-1] in word_list("unchanged-en"):
        return word[:-1]
    found = _MISREAD.get(word) or _usual_reading(word)
    if found != word and found.endswith("ing") and not _stays(found):
        found = _usual_reading(found)  # "killings" goes where "killing" goes
    # James is no plural of "jame".
    return word if _is_name(word) and found not in english_tags() else found


def inflected(word: str) -> set[str]:
    """The other forms of a lemma."""
    if not _is_english(word):
        return set()
    import lemminflect

    return set().union(*lemminflect.getAllInflections(word).values(), [f"{word}s"]) - {word}


def unlisted_inflections(occurrences: Mapping[str, int]) -> dict[str, str]:
    """Word -> base, for words that no dictionary lists but the corpus has both of: "plugins"."""
    found = {}
    for word, count in occurrences.items():
        if (
            not word.endswith(("s", "ed", "ing"))
            or word.endswith(("ss", "ics"))
            or not _is_english(word)
        ):
            continue
        bases = (word.removesuffix(end) + add for end, add in _ENDINGS if word.endswith(end))
        shortest = 3 if word[-1] == "s" else 5
        seen = [b for b in bases if len(b) >= shortest and 3 * occurrences.get(b, 0) >= count]
        if seen and not (_readings(word) or _is_name(word) or _stays(word)):
            found[word] = seen[0]
    return {word: base for word, base in found.items() if base not in found}


def _usual_reading(word: str) -> str:
    """Brill's commonest tag chooses among readings: "rose" is mostly a verb, "ground" a noun."""
    readings, tags = _readings(word), english_tags()
    tag = tags.get(word, "")
    lemmas = readings.get(_INFLECTED.get(tag, ""))
    if lemmas is None:
        looks_plain = not word.endswith("ing") and (tag == "NN" or not word.endswith(("ed", "s")))
        if looks_plain and word in readings.get("NOUN", ()):
            return word
        lemmas = readings.get("VERB") or readings.get("NOUN") or (word,)
    # Of two spellings, the one in use.
    return next((found for found in lemmas if found in tags), lemmas[0])


def _readings(word: str) -> dict[str, tuple[str, ...]]:
    """Part of speech -> lemmas; empty for a word that lemminflect's table lacks."""
    import lemminflect

    return lemminflect.getAllLemmas(word)


def _is_english(word: str) -> bool:
    return len(word) > 2 and word.isascii() and word.isalpha()


def _stays(word: str) -> bool:
    return word in word_list("unchanged-en") or word in word_list("not-inflected-en")


def _is_name(word: str) -> bool:
    tags = english_tags()
    return word not in tags and tags.get(word.title()) == "NNP"
