"""Take out the passages, endings and patterns that the user has listed.

RE2 does the matching. Its time is linear in the text, so no pattern can run away.
"""

import re
from functools import lru_cache
from typing import Any

from topiclab.errors import TopicLabError
from topiclab.text.words.characters import standard_forms
from topiclab.text.words.settings import TokenSettings

_ESCAPE_OR_CLASS = re.compile(r"\\u([0-9a-fA-F]{4})|\\.|\[\^?\]?(?:\\.|[^\]\\])*\]", re.S)
_WORD_CHARACTERS = r"\pL\pN_"


def without_cuts(text: str, settings: TokenSettings) -> str:
    """`text` is in standard forms."""
    for matcher in _matchers_of(settings):
        text = matcher.sub(" ", text)
    return text


def first_cut(text: str, settings: TokenSettings) -> tuple[int, int] | None:
    """Where the earliest of the cuts starts and ends."""
    matches = (matcher.search(text) for matcher in _matchers_of(settings))
    return min((match.span() for match in matches if match), default=None)


def parse_patterns(text: str) -> tuple[str, ...]:
    """One a line. Refuses any that cannot be used."""
    patterns = tuple(dict.fromkeys(filter(None, map(str.strip, text.splitlines()))))
    for pattern in patterns:
        compiled(_in_standard_forms(pattern, TokenSettings()))
    return patterns


def compiled(pattern: str) -> Any:
    """Case is ignored, and ^ and $ are a line's ends."""
    import re2

    options = re2.Options()
    options.log_errors = False
    try:
        matcher = re2.compile(f"(?im){_ESCAPE_OR_CLASS.sub(_as_in_python, pattern)}", options)
    except re2.error as error:
        reason = error.args[0]
        raise TopicLabError(
            "“{pattern}” is not a pattern that can be used ({reason}). Patterns are regular"
            " expressions without look-arounds or back-references.",
            pattern=pattern[:80],
            reason=reason.decode(errors="replace")[:120] if isinstance(reason, bytes) else reason,
        ) from None
    if matcher.search("") and not pattern.startswith("^"):
        raise TopicLabError(
            "The pattern “{pattern}” also matches where there is no text, and would break every"
            " word apart. Write + for *, or take out a stray |.",
            pattern=pattern[:80],
        )
    return matcher


def _matchers_of(settings: TokenSettings) -> list[Any]:
    """Cached by the few settings that matter: hashing a dictionary for every text is slow."""
    listed = (settings.cut_from, settings.cut_passages, settings.cut_patterns)
    if not any(listed):
        return []
    simplified = settings.simplified and settings.languages[0] != "ja"
    return _matchers(*listed, settings.half_width, simplified)


@lru_cache(maxsize=8)
def _matchers(
    cut_from: tuple[str, ...],
    cut_passages: tuple[str, ...],
    cut_patterns: tuple[str, ...],
    half_width: bool,
    simplified: bool,
) -> list[Any]:
    """Endings go first, since a passage that is cut may hold the words that open one."""
    settings = TokenSettings(half_width=half_width, simplified=simplified)

    def any_of(entries: tuple[str, ...]) -> str:
        typed = {standard_forms(entry, settings).strip() for entry in entries} - {""}
        return "|".join(map(_literal, sorted(typed, key=lambda entry: (-len(entry), entry))))

    endings, passages = any_of(cut_from), any_of(cut_passages)
    patterns = [endings and f"(?:{endings})(?s:.*)", passages]
    patterns += [_in_standard_forms(pattern, settings) for pattern in cut_patterns]
    return [compiled(pattern) for pattern in patterns if pattern]


def _literal(entry: str) -> str:
    """Any spacing matches, and no part of a Latin word does."""
    import re2

    def edge(character: str) -> str:
        return r"\b" if character.isascii() and character.isalnum() else ""

    words = r"\s*".join(map(re2.escape, entry.split()))
    return f"{edge(entry[0])}{words}{edge(entry[-1])}"


def _in_standard_forms(pattern: str, settings: TokenSettings) -> str:
    """A full-width bracket in a pattern means a bracket in the text, not a group."""
    import re2

    def converted(run: re.Match[str]) -> str:
        return str(re2.escape(standard_forms(run[0], settings)))

    return re.sub(r"[^\x00-\x7f]+", converted, pattern)


def _as_in_python(found: re.Match[str]) -> str:
    """To RE2, \\w is only ASCII, and \\u4e00 is written \\x{4e00}."""
    if found[1]:
        return rf"\x{{{found[1]}}}"
    if found[0].startswith("["):
        inside = re.sub(r"\\u([0-9a-fA-F]{4})", r"\\x{\1}", found[0])
        return inside.replace(r"\w", _WORD_CHARACTERS)
    return {r"\w": f"[{_WORD_CHARACTERS}]", r"\W": f"[^{_WORD_CHARACTERS}]"}.get(found[0], found[0])
