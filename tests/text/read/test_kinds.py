"""Exports with a layout of their own."""

import io
import json
import textwrap

import pandas as pd
import pyreadstat
import pytest

from tests.text.made import EN, ZH, docx, notes, paragraphs, pdf, read, zipped
from tests.text.read.test_tables import DAYS, html, rows, written
from topiclab.errors import TopicLabError
from topiclab.text.corpus import Source
from topiclab.text.read.reading import read_corpus

NAMES = ["Ann Lee", "Bo Chen"] * 3
ARTICLES = [f"Headline {i}\n{text}.\nMore on that soon." for i, text in enumerate(EN)]


def nexis_classic(i, text):
    return [
        *(f"{i + 1} of 6 DOCUMENTS", "The Courier", f"March {11 + i}, 2024 Monday"),
        *(f"Headline {i}", "BYLINE: Ann Lee", "LENGTH: 20 words", f"{text}."),
        *("More on that soon.", "LOAD-DATE: May 2, 2024", "Copyright 2024 The Courier"),
    ]


def nexis_uni(i, text):
    return [
        *(f"Headline {i}", "The Courier", f"March {11 + i}, 2024 Monday", "Copyright 2024 Courier"),
        *("Length: 20 words", "Byline: Ann Lee", "Body", f"{text}.", "More on that soon."),
        *("Load-Date: May 2, 2024", "End of Document"),
    ]


def factiva(i, text):
    return [
        *(f"Headline {i}", "By Ann Lee", "20 words", f"{11 + i} March 2024", "The Courier", "COUR"),
        *("English", "Copyright 2024 The Courier", f"{text}.", "More on that soon."),
        f"Document COUR000020240311ek3b0000{i}",
    ]


def factiva_tagged(i, text):
    return [
        *(f"HD Headline {i}", "BY Ann Lee", "WC 20 words", f"PD {11 + i} March 2024"),
        *("SN The Courier", "LP", f"{text}.", "TD", "More on that soon.", "NS gcat : News"),
        f"AN Document COUR000020240311ek3b0000{i}",
    ]


CONTAINERS = {
    "a.txt": "\n\n".join,
    "a.docx": lambda lines: docx(paragraphs(lines)),
    "a.html": lambda lines: "<html>" + "".join(f"<div>{line}</div>" for line in lines),
    "a.rtf": lambda lines: "{\\rtf1\\ansi " + "\\par ".join(lines) + "}",
}


@pytest.mark.parametrize("name", CONTAINERS)
@pytest.mark.parametrize("layout", [nexis_classic, nexis_uni, factiva, factiva_tagged])
def test_a_news_export_gives_an_article_a_document(layout, name):
    lines = [line for i, text in enumerate(EN) for line in layout(i, text)]
    corpus = read(CONTAINERS[name](lines), name)
    assert [text.replace("\n\n", "\n") for text in corpus.texts] == ARTICLES
    assert corpus.dates == DAYS
    assert set(corpus.fields["source"]) == {"The Courier"} and not corpus.reading.warnings


@pytest.mark.parametrize(
    "turn",
    [
        "{day}/03/2024, 09:10 - {name}: {text}",
        "3/{day}/24, 9:10\u202fPM - {name}: {text}",
        "[{day}.03.24, 09:10:11] {name}: {text}",
        "2024-03-{day} 9:10:11 {name}(10001)\n{text}\n",
        "{name} 2024-03-{day} 09:10:11\n{text}\n",
        "{name}, [{day}.03.2024 09:10]\n{text}\n",
    ],
)
@pytest.mark.parametrize("texts", [EN, ZH])
def test_a_chat_has_senders_dates_and_whole_messages(turn, texts):
    texts = [f"{texts[0]}\nand a second line", *texts[1:]]
    turns = (turn.format(day=11 + i, name=NAMES[i], text=texts[i]) for i in range(6))
    corpus = read("\n".join(turns), "chat.txt")
    assert (corpus.texts, corpus.dates, list(corpus.fields["speaker"])) == (texts, DAYS, NAMES)


@pytest.mark.parametrize("name", CONTAINERS)
@pytest.mark.parametrize(
    "turn", ["{name}: {text}", "{name}  0:1{i}\n{text}", "[00:01:0{i}] {name}: {text}"]
)
def test_a_transcripts_speakers_are_a_field(turn, name):
    turns = (turn.format(i=i, name=NAMES[i], text=EN[i]) for i in range(6))
    data = CONTAINERS[name]("\n".join(turns).split("\n"))
    corpus = read(data, name)
    assert (corpus.texts, list(corpus.fields["speaker"])) == (EN, NAMES)
    assert read(data, name, unit="file").texts == ["\n\n".join(EN)]


def test_headlines_with_colons_are_no_transcript():
    lines = [f"{tag}：{text}" for tag, text in zip("甲乙丙丁戊甲", ZH, strict=True)]
    assert read("\n".join(lines), "a.txt").texts == lines


@pytest.mark.parametrize(
    ("head", "cue"),
    [
        ("", "{i}\n00:00:0{i},000 --> 00:00:0{i},900\n<i>{text}</i>\n\n"),
        ("WEBVTT\n\nNOTE by Ann\n\n", "c{i}\n00:0{i}.000 --> 00:0{i}.900\n<v Ann>{text}</v>\n\n"),
        (
            "[Script Info]\nScriptType: v4.00+\n\n[V4+ Styles]\n\n[Events]\n",
            "Dialogue: 0,0:00:0{i}.00,0:00:0{i}.90,Default,,0,0,0,,{{\\b1}}{text}\n",
        ),
    ],
)
def test_subtitles(head, cue):
    cues = "".join(cue.format(i=i, text=text) for i, text in enumerate(EN))
    assert read(head + cues, "a.txt").texts == EN


def test_danmaku():
    comments = (f'<d p="1,1,25,0,{1710151200 + i * 86400},0,u,0">{ZH[i]}</d>' for i in range(6))
    corpus = read(f'<?xml version="1.0"?><i><chatid>1</chatid>{"".join(comments)}</i>', "a.xml")
    assert (corpus.texts, corpus.dates) == (ZH, DAYS)


def test_an_archive_from_x_gives_its_posts():
    posts = [
        {"tweet": {"created_at": f"Mon Mar {11 + i} 10:00:00 +0000 2024", "full_text": text}}
        for i, text in enumerate(EN)
    ]
    files = {"data/tweets.js": f"window.YTD.tweets.part0 = {json.dumps(posts)}"}
    corpus = read(zipped(files | {"Your archive.html": "<html><p>Open me"}), "a.zip")
    assert (corpus.texts, corpus.dates) == (EN, DAYS)


@pytest.mark.parametrize(
    ("header", "column"),
    [
        ([["Respondent ID", "Why?", "Start Date"], ["", "Open-Ended Response", ""]], "Why?"),
        ([["V1", "Q1", "V8"], ["ResponseID", "What would you change?", "StartDate"]], "Q1"),
    ],
)
def test_a_second_header_row_is_no_document(header, column):
    corpus = read(written(header + rows(EN)[1:]))
    assert (corpus.texts, corpus.dates, corpus.reading.text_columns) == (EN, DAYS, (column,))


@pytest.mark.parametrize("write", [pyreadstat.write_sav, pyreadstat.write_dta])
def test_spss_and_stata_give_the_labels_of_codes(write, tmp_path):
    frame = pd.DataFrame({"q1": ZH, "area": [1, 2] * 3})
    write(frame, str(tmp_path / "a"), variable_value_labels={"area": {1: "North", 2: "South"}})
    data = (tmp_path / "a").read_bytes()
    corpus = read(data, "a")
    assert (corpus.texts, list(corpus.fields["area"])) == (ZH, ["North", "South"] * 3)
    with pytest.raises(TopicLabError, match="damaged"):
        read(data[:200], "a")


def test_an_old_stata_file():
    pd.DataFrame({"q1": EN}).to_stata(buffer := io.BytesIO(), version=114)
    assert read(buffer.getvalue(), "a.dta").texts == EN


WORK = {"title": "Rivers", "abstract_inverted_index": {"on": [1], "Dams": [0], "dams": [2]}}
PAGE = {"meta": {}, "results": [WORK, WORK]}


@pytest.mark.parametrize("values", [[PAGE], [[WORK, WORK]], [WORK, WORK]])
def test_openalex_abstracts_are_put_back_in_order(values):
    assert read("\n".join(map(json.dumps, values)), "a.json").texts == ["Rivers\nDams on dams"] * 2


@pytest.mark.parametrize(
    "record",
    [
        "{n}. J Water. 2021 Feb;12(3):1-9.\n\nNaïve dams\n\nLee A(1), Chen B(2).\n\nAuthor "
        "information:\n(1)A College.\n\nRisk rose (OR\n= 2, 95% sure).\n\nDOI: 10.1/x\nPMID: 1\n\n\n",
        "Scopus\nEXPORT DATE:10 May 2024\n\nLee, A.\nNaïve dams\n(2021) J Water, 12\n\nABSTRACT: Risk "
        "rose (OR = 2, 95% sure).\nREFERENCES: Chen, B.;\n(2015) A Report, Paris\nSOURCE: Scopus\n\n",
        '@article{{same, Title={{Na{{\\"i}}ve {{dams}}}}, year=2021, abstract={{Risk rose ('
        "OR\n = 2, 95\\% sure).}} }}\n",
        "TY  - JOUR\nT1  - Naïve dams\nY1  - 2021\nAB  - Risk rose (OR = 2, 95% sure). [ABSTRACT FROM "
        "AUTHOR]\nAB  - Copyright of J Water is the property of A Press.\nER  - \n",
    ],
    ids=["PubMed", "Scopus", "BibTeX", "EBSCO"],
)
def test_records_as_databases_write_them(record):
    corpus = read(record.format(n=1) + record.format(n=2), "a.txt")
    assert corpus.texts == ["Naïve dams\nRisk rose (OR = 2, 95% sure)."] * 2
    assert corpus.dates == ["2021"] * 2


def test_a_broken_bibtex_entry_is_reported():
    corpus = read("@book{a, title={Rivers}}\n@book{b, title={Dams\n@book{c, title={Lakes}}\n")
    assert corpus.texts == ["Rivers", "Lakes"] and "line 2" in str(corpus.reading.warnings[0])


WORDS = [["低盐套餐", "价格", "合理"], ["社区图书馆", "延长", "时间"]] * 2


@pytest.mark.parametrize(
    "write", [str, json.dumps, "/".join, lambda words: " ".join(f"{w}/vn" for w in words)]
)
def test_lists_and_tags_keep_their_words(write):
    corpus = read(written([["id", "分词"], *enumerate(map(write, WORDS))]))
    assert [text.split() for text in corpus.texts] == WORDS and corpus.segmented


def test_a_pdf_loses_a_head_and_a_page_number_that_stand_together():
    pages = [["Town Report", f"- {i} -", f"{text}."] for i, text in enumerate(EN)]
    assert read(pdf(pages), "a.pdf").texts == [f"{text}." for text in EN]


def test_a_table_in_word_obeys_the_unit():
    cells = [[paragraphs([cell]) for cell in row] for row in rows(EN)]
    data = docx(f"<w:tbl>{html(cells, 'w:tr', 'w:tc')}</w:tbl>")
    assert read(data, "a.docx").texts == EN
    (whole,) = read(data, "a.docx", unit="file").texts
    assert all(text in whole for text in EN)


def test_an_interview_among_articles_is_an_article():
    files = {f"{i}.txt": textwrap.fill(text, 30) for i, text in enumerate(EN)}
    files["7.txt"] = "\n".join(f"{name}: {text}" for name, text in zip(NAMES, EN, strict=True))
    assert read(zipped(files), "a.zip").documents == 7


@pytest.mark.parametrize("wrong", ["latin-1", "sloppy-cp1252"])
def test_text_that_arrives_garbled_is_repaired(wrong):
    import ftfy.bad_codecs  # noqa: F401

    texts = [*ZH, "座位增加", "Café société, São Paulo"]
    garbled = [text.encode().decode(wrong) for text in texts]
    assert read(json.dumps(garbled), "a.json").texts == texts
    assert read("\n".join(garbled), "a.txt").texts == texts


def test_garbled_text_that_cannot_be_repaired_is_reported():
    assert "garbled" in notes(read("\n".join(ZH).encode("gbk").decode("latin-1"), "a.txt"))


def test_the_euro_sign_of_chinese_windows():
    assert read("\n".join(ZH).encode("gbk") + b"\x805", "a.txt").texts == [*ZH[:5], f"{ZH[5]}€5"]


def test_unix_times_that_excel_shortened():
    def dated(value):
        return read(written([["text", "create_time"], *([text, value] for text in ZH)]))

    assert dated("1.70964E+12").dates == ["2024-03-05"] * 6
    assert not any(dated("1.71E+12").dates) and "1.71E+12" in notes(dated("1.71E+12"))


@pytest.mark.parametrize(
    "labels",
    [
        ["Update: ", "", "Edit: ", "", "Warning: ", ""],
        ["Brexit: ", "Covid: ", "Climate change: ", "Brexit: ", "Trade: ", "Covid: "],
        ["外交部：", "教育部：", "央行：", ""],
    ],
)
def test_lines_that_open_with_a_label_are_no_conversation(labels):
    lines = [f"{labels[n % len(labels)]}the story number {n} was told again" for n in range(24)]
    assert read_corpus([Source("lines.txt", "\n".join(lines).encode())]).texts == lines


def test_speakers_may_have_small_words_in_their_names_and_a_heading_is_none():
    names = ["Interviewer", "Participant two", "Dr. van der Berg", "Female participant"] * 3
    turns = "\n".join(f"{name}: I think that it went well enough." for name in names)
    corpus = read_corpus(
        [Source("talk.txt", f"Date: 4 May 2022\nLocation: Leeds\n{turns}".encode())]
    )
    assert corpus.fields["speaker"].tolist() == names


def test_a_mailed_wechat_history_is_dated_by_its_day_lines():
    days = [
        f"—————  2023-04-0{day}  —————\n\n张三  09:10\n\n电梯又坏了\n\n李四  09:12\n\n已经报修"
        for day in (1, 2)
    ]
    corpus = read_corpus([Source("chat.txt", "\n\n".join(days).encode())])
    assert corpus.texts == ["电梯又坏了", "已经报修"] * 2
    assert corpus.dates == ["2023-04-01"] * 2 + ["2023-04-02"] * 2


@pytest.mark.parametrize(
    "line", ["Montag 1. März 2021", "lundi 1 mars 2021", "March 1, 2021 Monday"]
)
def test_a_nexis_article_has_its_own_date_in_any_of_these_languages(line):
    article = (
        f"Streit um die Rente\nDie Welt\n{line}\n\nSection: POLITIK\nLength: 512 words\n\nBody\n\n"
        "Die Koalition streitet weiter über die Rente.\n\nLoad-Date: April 9, 2021\n\nEnd of Document\n\n"
    )
    assert read_corpus([Source("nexis.txt", (article * 2).encode())]).dates == ["2021-03-01"] * 2
