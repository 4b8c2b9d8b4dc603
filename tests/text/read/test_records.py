"""Bibliographic exports, and what any reader does with any bytes."""

import json
from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.text import made
from tests.text.made import EN, RECORDS, read
from topiclab.errors import TopicLabError

TEXT = "城市更新\n本文讨论改造。\n社区治理; 老旧小区"


@pytest.mark.parametrize("kind", RECORDS)
@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "gbk")])
def test_a_record_is_its_title_abstract_and_keywords(kind, ending, encoding):
    corpus = read((RECORDS[kind] * 3).replace("\n", ending).encode(encoding), "export.txt")
    assert (corpus.texts, corpus.dates) == ([TEXT] * 3, ["2021"] * 3)
    first = corpus.fields.iloc[0]
    assert (first["authors"], first["journal"], first["year"]) == ("王一; 李二", "规划学刊", "2021")
    assert (corpus.reading.files[0].kind, corpus.keywords) == (kind, ("社区治理", "老旧小区"))


def test_continuation_lines_and_a_record_without_an_abstract():
    text = "FN Clarivate\nVR 1.0\nPT J\nTI Networks as\n   AB testing\nPY 2004\nER\n\nEF\n"
    assert read(text, "savedrecs.txt").texts == ["Networks as AB testing"]


def test_web_of_science_tabs_are_dated_by_publication_not_by_export():
    text = "PT\tAU\tTI\tSO\tAB\tPY\tDA\nJ\tLi, W\tCities\tURBAN\tThey grow.\t2004\t2024-05-05\n"
    corpus = read(text.encode("utf-16"), "savedrecs.txt")
    assert (corpus.texts, corpus.dates) == (["Cities\nThey grow."], ["2004"])


def test_scopus_placeholder_is_no_text():
    corpus = read(
        "Authors,Title,Year,Source title,Abstract,Author Keywords\n"
        "Li W.,Cities,2020,Urban,[No abstract available],growth\n"
        "Wu A.,Rivers,2021,Water,They flood.,\n"
    )
    assert corpus.texts == ["Cities\ngrowth", "Rivers\nThey flood."]


def test_cnki_html_may_change_its_columns_midway():
    rows = [
        ["Title-题名", "ISSN-刊号", "Summary-摘要", "PubTime-发表时间"],
        ["城市", "0000-0000", "更新改造", "2024-03-01"],
        ["Title-题名", "Summary-摘要", "PubTime-发表时间"],
        ["河流", "洪水治理", "2023"],
    ]
    table = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
    corpus = read(f"<html><table>{table}</table></html>", "CNKI.xls")
    assert corpus.texts == ["城市\n更新改造", "", "河流\n洪水治理"]
    assert corpus.dates == ["2024-03-01", None, "2023"]


def test_news_with_a_title_and_a_summary_is_read_by_its_body():
    rows = "".join(f'Head,Short summary,"{text}"\n' for text in EN)
    assert read(f"title,summary,content\n{rows}").texts == EN


def documents_or_a_clear_error(data, name):
    with suppress(TopicLabError):
        corpus = read(data, name)
        assert len(corpus.texts) == len(corpus.dates) == len(corpus.fields) > 0
        assert corpus.documents and all(t.strip() and t.encode() for t in corpus.texts if t)


FRAME = pd.DataFrame({"id": range(6), "text": EN, "date": ["1/13/2024"] * 6})
VALID = [
    *((record * 2).encode() for record in RECORDS.values()),
    *(
        t.encode()
        for t in (FRAME.to_csv(), FRAME.to_csv(sep="\t"), FRAME.to_json(), FRAME.to_html())
    ),
    FRAME.to_parquet(),
    made.xlsx(One=FRAME.to_numpy().tolist()),
    made.ods(FRAME.to_numpy().tolist()),
    made.docx(made.paragraphs(EN)),
    made.pdf([EN]),
    made.zipped({"a/b.txt": EN[0], "c/d.csv": FRAME.to_csv()}),
]
NAMES = st.sampled_from(["a.txt", "a.csv", "a.json", "a.xls", "a.html"])
PIECES = sorted({piece for record in RECORDS.values() for piece in record.split("\n")})


@settings(max_examples=250)
@given(st.sampled_from(VALID), st.floats(0, 1), st.integers(0, 400), st.binary(max_size=8), NAMES)
def test_any_damage_to_a_valid_file(data, place, removed, inserted, name):
    at = int(place * len(data))
    documents_or_a_clear_error(data[:at] + inserted + data[at + removed :], name)
    documents_or_a_clear_error(data[:at] + inserted + data[at + len(inserted) :], name)


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from([*PIECES, *'\n\n\n\t, "', "text", "1"]) | st.text(max_size=4)), NAMES
)
def test_any_jumble_of_tags_and_separators(pieces, name):
    for glue in ("\n", ""):
        documents_or_a_clear_error(glue.join(pieces), name)


@settings(max_examples=100)
@given(st.binary(max_size=200), NAMES)
def test_any_bytes(data, name):
    documents_or_a_clear_error(data, name)


KEYS = st.sampled_from(["text", "0", "1", "data", "columns", ""])
JSON = st.recursive(
    st.none() | st.floats() | st.integers() | st.sampled_from([*EN, "", "word"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner),
    max_leaves=12,
)


@settings(max_examples=150)
@given(JSON)
def test_any_json(value):
    documents_or_a_clear_error(json.dumps(value), "a.json")
