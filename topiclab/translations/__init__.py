"""Text for people: written in English in the code, and looked up in `zh/*.toml` for Chinese.

A template is a string literal with `str.format` fields. Tests check that every template given
to `t`, `translatable`, `message` or `TopicLabError` has a translation with the same fields.
"""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "zh": "中文"}

language: ContextVar[str] = ContextVar("language", default="en")

_COUNTED = re.compile(
    r"\{(\w+)(?::,)?\} (?:different )?(?:topic|document|text|word|row|value|file|period|fit|part)s\b"
)


@cache
def catalogue(code: str) -> dict[str, str]:
    """English template -> its translation."""
    files = sorted((Path(__file__).parent / code).glob("*.toml"))
    return {k: v for file in files for k, v in tomllib.loads(file.read_text("utf-8")).items()}


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Translate into the language `code` inside the block."""
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


def t(template: str, /, **values: object) -> str:
    """The template in the current language, filled in. Values are not escaped."""
    translated = catalogue(language.get()).get(template, template)
    singular = _COUNTED.sub(lambda m: m[0][:-1] if values.get(m[1]) == 1 else m[0], translated)
    return singular.format(**values)


def translatable(template: str, /) -> str:
    """Mark a constant that is passed to `t` later, when the language is known."""
    return template


@dataclass(frozen=True)
class Message:
    """A sentence that can be stored, and read later in either language with `str`."""

    template: str
    values: dict[str, str | int | float] = field(default_factory=dict)

    def __str__(self) -> str:
        return t(self.template, **self.values)


def message(template: str, /, **values: str | int | float) -> Message:
    return Message(template, values)
