"""The settings of the three text stages: reading, cutting and filtering."""

from typing import Annotated, Literal

from pydantic import Field

from topiclab.options import Options

ALL_SHEETS = "*"  # no sheet can have this name

IsoDate = Annotated[str, Field(pattern=r"^\d{4}(-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?)?$")]
PartOfSpeech = Literal["noun", "name", "verb", "adjective", "other"]


class ReadSettings(Options):
    """Corrections to what is guessed. None, or an empty tuple, leaves a thing to be guessed.

    date_column: "" reads no dates.
    header_row: the row that names the columns, from 1; 0 if none does.
    unit: what one document is in a text, Word or PDF file.
    passage_words: split longer documents into passages of about this many words.
    """

    text_columns: tuple[str, ...] = ()
    date_column: str | None = None
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    encoding: str | None = None
    separator: Annotated[str, Field(pattern=r'^[^"\r\n]$')] | None = None
    sheet: str | None = None
    header_row: Annotated[int, Field(ge=0)] | None = None
    unit: Literal["line", "paragraph", "file"] | None = None
    segmented: bool | None = None
    passage_words: Annotated[int, Field(ge=10)] | None = None


class TokenSettings(Options):
    """How text is cleaned and cut. A change here cuts every document again.

    dictionary: lines in jieba's format, "term [frequency] [tag]"; each term stays whole.
    """

    strip_markup: bool = True
    strip_links: bool = True
    strip_mentions: bool = True
    strip_emoticons: bool = True
    strip_reposts: bool = True
    strip_stock_phrases: bool = True
    half_width: bool = True
    simplified: bool = True
    lemmas: bool = True
    segmenter: Literal["rjieba", "jieba"] = "rjieba"
    dictionary: tuple[str, ...] = ()


class FieldFilter(Options):
    """Keep only the documents whose `field` holds one of `values`; all, if none is given."""

    field: str
    values: tuple[str, ...] = ()


class FilterSettings(Options):
    """Which words and documents reach the models. A change here cuts nothing again.

    keep_words: kept whatever the built-in rules and the frequency limits say.
    synonyms: groups of words, each counted as the first of its group.
    phrases: runs of words to count as one.
    parts_of_speech: the kinds of word to keep; all if empty.
    min_documents, max_share: a word's least number and greatest share of documents;
        None suits them to the corpus.
    min_words: a document with fewer words left is set aside.
    """

    stop_words: tuple[str, ...] = ()
    built_in_stop_words: bool = True
    keep_words: tuple[str, ...] = ()
    synonyms: tuple[tuple[str, ...], ...] = ()
    phrases: tuple[str, ...] = ()
    keep_numbers: bool = False
    keep_single_characters: bool = False
    parts_of_speech: tuple[PartOfSpeech, ...] = ()
    min_documents: Annotated[int, Field(ge=1)] | None = None
    max_share: Annotated[float, Field(gt=0, le=1)] | None = None
    max_words: int = Field(default=50_000, ge=2)
    min_words: int = Field(default=1, ge=1)
    drop_duplicates: bool = False
    only: tuple[FieldFilter, ...] = ()
    date_from: IsoDate | None = None
    date_to: IsoDate | None = None
