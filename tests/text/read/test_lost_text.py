"""Prose is in a document, or the reading warns that it is not."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.text.made import EN, ZH, docx, notes, paragraphs, read, xlsx, zipped
from tests.text.read.test_tables import DAYS, html, rows, written
from topiclab.text.corpus import Source
from topiclab.text.read.reading import ReadSettings, read_corpus

VOCABULARY = {" ": sorted(set(" ".join(EN).lower().replace(",", "").split())), "": "".join(ZH)}
MARKS = [",", ";", " 1,200,000", ", time, date,", ' "so"', ":", " 2024,", "", "", ""]
NAMES = ["title", "text", "desc", "Q1", "Q2", "summary", "正文", "商家回复", "备注"]


def sentences(random, count, marks=("",)):
    glue = random.choice([" ", " ", ""])
    length = random.randint(8, 20) * (1 if glue else 2)
    words = [word for word in VOCABULARY[glue] if word != "，"]
    return [
        glue.join(word + random.choice(marks) for word in random.choices(words, k=length)) + "."
        for _ in range(count)
    ]


def lost(texts, corpus):
    found = "".join("".join(corpus.texts).split())
    missing = [text for text in texts if "".join(text.split()) not in found]
    return sum(map(len, missing)) / sum(map(len, texts))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from([1, 2, 3, 5, 40]), st.sampled_from(["\n", "\n\n"]))
def test_running_text_is_never_cut_at_its_commas(seed, count, gap):
    texts = sentences(random.Random(seed), count, MARKS)
    assert lost(texts, read(gap.join(texts), "a.txt")) == 0


def as_json(table):
    return [dict(zip(table[0], row, strict=True)) for row in table[1:]]


FILES = {
    "a.csv": lambda table, more: written([*([text] for text in more), *table]),
    "a.xlsx": lambda table, more: xlsx(A=table, B=[[text] for text in more]),
    "a.json": lambda table, more: json.dumps({"n": 1, "posts": as_json(table), "about": more}),
    "nested.json": lambda table, more: json.dumps(
        [*as_json(table), {"comments": [{"text": text} for text in more]}]
    ),
    "a.html": lambda table, more: f"<html><p>{'<p>'.join(more)}<table>{html(table)}</table>",
}


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.integers(0, 10**6),
    st.sampled_from(list(FILES)),
    st.lists(st.sampled_from(NAMES), min_size=1, max_size=4, unique=True),
    st.integers(0, 12),
)
def test_much_prose_is_never_lost_without_a_warning(seed, name, header, extra):
    chance = random.Random(seed)
    columns = [sentences(chance, 20) for _ in header]
    for column in columns[1:]:
        for row in chance.sample(range(20), chance.choice([0, 5, 15])):
            column[row] = ""
    more = sentences(chance, extra)
    table = [["id", *header], *([str(i), *row] for i, row in enumerate(zip(*columns, strict=True)))]
    corpus = read(FILES[name](table, more), name)
    texts = [*more, *(text for column in columns for text in column)]
    assert corpus.reading.warnings or lost(texts, corpus) < 1 / 3
    assert corpus.reading.notes[: len(corpus.reading.warnings)] == corpus.reading.warnings


def table(**columns):
    return written([list(columns), *zip(*columns.values(), strict=True)])


def test_the_warning_names_the_column_to_add():
    data = table(Q1=EN, Q2=ZH)
    reading = read(data).reading
    (unread,) = reading.unread_columns
    assert {unread, *reading.text_columns} == {"Q1", "Q2"} and unread in str(reading.warnings[0])
    assert not read(data, text_columns=("Q1", "Q2")).reading.notes


def test_a_copy_of_the_text_is_no_loss():
    assert not read(table(text=ZH, cut=[" ".join(text) for text in ZH])).reading.notes


def test_unclosed_tags_lose_nothing():
    page = "<html>" + "".join(f"<div><p>{EN[i % 6]}</p>" for i in range(3000))
    assert read(page, "a.html").texts == EN * 500


def test_a_post_keeps_its_title_with_or_without_a_body():
    titles = [text[:5] for text in reversed(ZH)]
    for bodies in (["", "[removed]", "", *ZH[3:]], [*[""] * 5, ZH[5]]):
        corpus = read(table(title=titles, selftext=bodies))
        assert corpus.texts[:2] == titles[:2] and corpus.texts[5] == f"{titles[5]}\n{ZH[5]}"


STOCK = [f"感谢您的光临和宝贵意见，我们会继续努力，期待您再次入住{'！' * i}" for i in range(6)]
OPTIONS = [
    "公交班次太少而且等候时间过长",
    "公园绿地不足而且缺少休息座椅",
    "社区门诊排队太久而且预约困难",
]
TICKED = [[OPTIONS[i % 3], OPTIONS[(i + 1 + i // 3) % 3]] for i in range(6)]


@pytest.mark.parametrize("name", ["用户评论", "Q7"])
@pytest.mark.parametrize(
    "others",
    [
        {"商家回复": STOCK},
        {"内容": STOCK},
        {"标题": [text[:3] for text in ZH]},
        {"标题": [text[:3] for text in ZH], "关键词": ["酒店"] * 6},
        {"标题": [EN[0]] * 6},
        {"评价": ["好评", "差评", "中评"] * 2},
        {"Q6": list(map("┋".join, TICKED))},
        {"Q6": list(map(";".join, TICKED))},
    ],
)
def test_content_outweighs_the_name(name, others):
    corpus = read(table(序号=range(6), **others, **{name: ZH}))
    assert corpus.texts == ZH and not corpus.reading.warnings


def test_the_counts_add_up_when_a_file_has_no_text():
    files = {"a.csv": written(rows(EN)), "b.csv": "id,score\n1,2\n2,3\n", "c.docx": docx("")}
    corpus = read(zipped(files), "a.zip")
    assert sum(file.rows for file in corpus.reading.files) == len(corpus) == 6
    assert "2 of 3 files" in notes(corpus)


def test_choosing_one_date_column_leaves_other_exports_dated():
    files = [written(rows(EN)), written(rows(ZH, ("序号", "内容", "发布时间")))]
    sources = [Source(f"{i}.csv", text.encode()) for i, text in enumerate(files)]
    assert read_corpus(sources, ReadSettings(date_column="date")).dates == DAYS * 2
    assert not any(read_corpus(sources, ReadSettings(date_column="")).dates)


def test_passages_do_not_multiply_a_long_field():
    long = " ".join(f"{text}." for text in EN * 200)
    data = table(text=[long] * 2, original=[long.upper()] * 2, town=["Ely", "Rye"])
    corpus = read(data, text_columns=("text",), passage_words=50)
    assert corpus.fields["original"][0] == long.upper() and len(corpus) > 300
    assert corpus.fields.memory_usage(deep=True).sum() < len(data)
    assert list(corpus.fields["town"]) == [("Ely", "Rye")[i] for i in corpus.origins]


def test_prose_around_a_table_in_word_is_reported():
    cells = [[paragraphs([cell]) for cell in row] for row in rows([text * 5 for text in EN])]
    assert read(docx(paragraphs(EN) + html(cells, "w:tr", "w:tc")), "a.docx").reading.warnings
