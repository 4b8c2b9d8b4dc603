import gzip
import json
import textwrap

import pytest

from tests.text.made import EN, ZH, docx, notes, paragraphs, pdf, read, xlsx, zipped
from topiclab.errors import TopicLabError
from topiclab.text.corpus import Source
from topiclab.text.read.formats import limits
from topiclab.text.read.reading import read_corpus

LONG = [f"{a}. {b}. {a}." for a, b in zip(EN, reversed(EN), strict=True)]


def test_a_list_is_read_by_line_despite_commas_and_a_stray_blank_line():
    lines = [f"{line}, sadly" for line in EN[1:]]
    assert read("\n".join([*lines[:2], "", *lines[2:]]), "pasted.txt").texts == lines


def test_wrapped_text_is_read_by_paragraph_unless_told_otherwise():
    text = "\n\n".join(textwrap.fill(paragraph, 60) for paragraph in LONG[:3])
    assert read(text, "a.txt").texts == LONG[:3]
    assert read(text, "a.txt", unit="file").texts == ["\n\n".join(LONG[:3])]
    assert read(text, "a.txt", unit="line").texts == list(filter(None, text.split("\n")))


def test_text_that_opens_with_a_bracket_is_not_json():
    lines = [f"[哈哈]{line}" for line in ZH]
    assert read("\n".join(lines), "a.txt").texts == lines


def test_a_zip_gives_a_document_a_file_and_its_folders_as_a_field():
    files = {f"all/{'好差'[i % 2]}评/{i}.txt": f"{ZH[i]}\n{EN[i]}" for i in range(6)}
    junk = {"__MACOSX/all/._0.txt": b"\0\5", "all/.DS_Store": b"\0", "all/README.md": "About"}
    corpus = read(zipped(files | junk), "a.zip")
    assert corpus.texts[0] == f"{ZH[0]}\n{EN[0]}"
    assert corpus.fields["folder"].tolist() == ["好评"] * 3 + ["差评"] * 3


def test_names_in_a_zip_from_chinese_windows():
    data = zipped({"AAAAAAAA/a.txt": ZH[0], "BBBBBBBB/b.txt": ZH[1]})
    data = data.replace(b"A" * 8, "体育新闻".encode("gbk")).replace(
        b"B" * 8, "财经新闻".encode("gbk")
    )
    assert read(data, "a.zip").fields["folder"].tolist() == ["体育新闻", "财经新闻"]


def test_several_files_each_find_their_own_text_and_a_bad_one_is_named():
    sources = [
        Source("a.txt", "\n".join(EN).encode()),
        Source("b.xlsx", xlsx(One=[["评论"], *([text] for text in ZH)])),
        Source("scan.pdf", pdf([[]])),
    ]
    corpus = read_corpus(sources)
    assert corpus.texts == EN + ZH
    assert corpus.fields["file"].tolist() == ["a.txt"] * 6 + ["b.xlsx"] * 6
    assert "1 of 3 files" in notes(corpus) and "scan.pdf has no text" in notes(corpus)


def test_word_paragraphs_with_changes_accepted():
    changed = (
        "<w:p><w:del><w:r><w:delText>old</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:t>new</w:t></w:r></w:ins><w:r><w:t>er words</w:t></w:r></w:p><w:p/>"
    )
    assert read(docx(paragraphs(ZH) + changed), "a.docx").texts == [*ZH, "newer words"]
    two = read_corpus([Source(f"{n}.docx", docx(paragraphs(ZH))) for n in "ab"])
    assert two.texts == ["\n\n".join(ZH)] * 2


def test_pdf_paragraphs_without_running_heads_or_page_numbers():
    texts = [
        f"{text[:-1]} today." if len(textwrap.wrap(text, 60)[-1]) > 48 else text for text in LONG
    ]
    texts = [text for text in texts if len(textwrap.wrap(text, 60)[-1]) < 48]
    pages = [["Town Report 2024", *textwrap.wrap(t, 60), str(i + 1)] for i, t in enumerate(texts)]
    assert len(texts) > 3 and read(pdf(pages), "a.pdf").texts == texts


def test_a_web_page_gives_its_paragraphs():
    body = "".join(f"<p>{text}</p>" for text in ZH)
    assert read(f"<html><script>var a</script><body>{body}</body></html>", "a.htm").texts == ZH


def test_segmented_text_is_recognised():
    words = [["公交车", "晚点", "了", "乘客", "很多"], ["machine learning", "很", "有用"]]
    listed = read(json.dumps(words), "a.json")
    assert listed.segmented and listed.texts[0] == "公交车 晚点 了 乘客 很多"
    assert read("公交车 晚点 了 乘客 很多\n书店 很 安静 周末 活动", "a.txt").segmented
    assert not read("\n".join(text.replace("，", " ") for text in ZH), "a.txt").segmented


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<01><01>]"
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
BOOK = xlsx(One=[[text] for text in EN])
LOCKED_ZIP = bytearray(zipped({"a.txt": "text"}))
LOCKED_ZIP[LOCKED_ZIP.index(b"PK\x01\x02") + 8] |= 1


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("scan.pdf", pdf([[], []]), "scan.pdf has no text.*scanned"),
        ("a.pdf", pdf([EN], LOCK), "a.pdf is encrypted"),
        ("a.pdf", b"%PDF-1.7\n\0\1", "a.pdf is a damaged"),
        ("a.xlsx", OLE + "EncryptedPackage".encode("utf-16-le"), "a.xlsx is encrypted"),
        ("a.doc", OLE + "WordDocument".encode("utf-16-le"), "Save it as .docx"),
        ("a.xls", OLE, "a.xls is a damaged"),
        ("a.xlsx", BOOK[:2000], "a.xlsx is a damaged or incomplete Excel"),
        ("a.zip", bytes(LOCKED_ZIP), "a.zip is encrypted"),
        ("a.zip", zipped({}), "it is empty"),
        ("a.csv.gz", gzip.compress(b"text\n" * 99)[:-9], "damaged or incomplete gzip"),
        ("a.parquet", b"PAR1\0\0\0", "damaged or incomplete Parquet"),
        ("a.rar", b"Rar!\x1a\x07\0", "RAR"),
        ("a.csv", b"\x89PNG\r\n\x1a\n" + bytes(40), "a.csv is not text"),
        ("a.json", b"[" * 100_000, "damaged or incomplete JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_named_with_its_cause(name, data, cause):
    with pytest.raises(TopicLabError, match=cause):
        read(data, name)


@pytest.mark.parametrize(
    ("limit", "data", "cause"),
    [
        ("MOST_BYTES", b"some words\n" * 20, "the limit is"),
        ("MOST_UNPACKED_BYTES", zipped({"a.txt": "a" * 200}), "unpacks to more"),
        ("MOST_UNPACKED_BYTES", gzip.compress(b"a" * 200), "unpacks to more"),
        ("MOST_FILES", zipped({f"{i}.txt": "a" for i in range(101)}), "unpacks to more"),
        ("MOST_DOCUMENTS", b"text\n" + b"some words\n" * 101, "past the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_input_past_a_limit_is_refused(monkeypatch, limit, data, cause):
    monkeypatch.setattr(limits, limit, 100)
    with pytest.raises(TopicLabError, match=cause):
        read(data)


def test_nesting_and_a_far_cell_are_refused():
    data = "\n".join(EN)
    for _ in range(3):
        data = zipped({"inner": data})
    assert read(data).texts == EN
    with pytest.raises(TopicLabError, match="more than 3 deep"):
        read(zipped({"inner": data}))
    with pytest.raises(TopicLabError, match="past the limit"):
        read(xlsx(One=[["text"], *[[]] * 900_000, [None] * 16_000 + ["stray"]]), "a.xlsx")


def test_a_few_lists_in_folders_are_read_by_line():
    corpus = read(zipped({"a/list.txt": "\n".join(ZH), "b/list.txt": "\n".join(EN)}), "a.zip")
    assert corpus.texts == ZH + EN
