"""Small files of every kind, made in memory."""

import io
import zipfile

import pandas as pd
import xlsxwriter

from topiclab.text.corpus import Corpus, Source
from topiclab.text.read.reading import ReadSettings, read_corpus

ZH = [
    "公交车晚点半小时，站台上挤满了乘客",
    "新开的书店很安静，周末常有读书活动",
    "楼下餐馆油烟太大，窗户都不敢打开",
    "体育馆预约方便，羽毛球场地也便宜",
    "小学门口缺少红绿灯，接送孩子很危险",
    "河边步道修好以后，散步的老人多了",
]
EN = [
    "The bus was late again, and the shelter was crowded",
    "A quiet bookshop opened near the station",
    "Smoke from the restaurant keeps our windows shut",
    "Booking a court at the sports hall is easy",
    "The school crossing needs traffic lights",
    "More people walk since the river path was mended",
]


def read(data, name="data.csv", **settings):
    data = data.encode() if isinstance(data, str) else data
    return read_corpus([Source(name, data)], ReadSettings().replace(**settings))


def notes(corpus):
    return " ".join(map(str, corpus.reading.notes))


def corpus_of(texts, dates=None, **fields):
    table = pd.DataFrame(fields, index=range(len(texts)))
    return Corpus(list(texts), dates or [None] * len(texts), table)


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def xlsx(**sheets):
    options = {"default_date_format": "yyyy-mm-dd", "in_memory": True}
    with xlsxwriter.Workbook(buffer := io.BytesIO(), options) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return buffer.getvalue()


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, r))}</table:table-row>" for r in rows
    )
    urn = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{n}="{urn}:{n}:1.0"' for n in ("office", "table", "text"))
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{urn}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="One">{body}</table:table></office:spreadsheet>'
            "</office:body></office:document-content>",
        }
    )


def docx(body):
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xml = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
    return zipped({"[Content_Types].xml": "", "word/document.xml": xml})


def paragraphs(texts):
    return "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in texts)


def pdf(pages, trailer=""):
    """Each page is a list of lines."""
    font = "/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>"
    kids = " ".join(f"{3 + 2 * i} 0 R" for i in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for i, lines in enumerate(pages):
        stream = "BT /F1 10 Tf 14 TL 40 780 Td " + " ".join(f"({x}) '" for x in lines) + " ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{font}/Contents {4 + 2 * i} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()


RECORDS = {
    "Refworks": "RT Journal Article\nA1 王一;李二;\nT1 城市更新\nJF 规划学刊\nYR 2021\n"
    "K1 社区治理;老旧小区\n Community;Housing\n\nAB 本文讨论改造。\nDS CNKI\n\n",
    "NoteExpress": "{Reference Type}: Journal Article\n{Title}: 城市更新\n{Author}: 王一;李二;\n"
    "{Journal}: 规划学刊\n{Year}: 2021\n{Keywords}: 社区治理;;老旧小区\n{Abstract}: 本文讨论改造。\n\n",
    "EndNote": "%0 Journal Article\n%A 王一\n%A 李二\n%T 城市更新\n%J 规划学刊\n%D 2021\n"
    "%K 社区治理;老旧小区\n%X 本文讨论改造。\n%W CNKI\n\n",
    "CNKI": "DataType: 1\nTitle-题名: 城市更新\nAuthor-作者: 王一;李二;\nSource-刊名: 规划学刊\n"
    "Year-年: 2021\nKeyword-关键词: 社区治理;老旧小区\nSummary-摘要: 本文讨论改造。\n",
    "Wanfang": "【篇名】城市更新\n【作者】王一;李二\n【刊名】规划学刊\n【年卷期】2021,35(4)\n"
    "【关键词】社区治理；老旧小区\n【摘要】本文讨论改造。\n\n",
    "RIS": "TY  - JOUR\nAU  - 王一\nAU  - 李二\nTI  - 城市更新\nT2  - 规划学刊\nPY  - 2021///\n"
    "KW  - 社区治理\nKW  - 老旧小区\nAB  - 本文讨论改造。\nER  - \n\n",
    "Web of Science": "PT J\nAU 王一\n   李二\nTI 城市更新\nSO 规划学刊\nDE 社区治理;\n   老旧小区\n"
    "AB 本文讨论改造。\nPY 2021\nDA 2024-05-05\nER\n\n",
    "BibTeX": "@ARTICLE{Wang2021,\n\tAuthor = {王一 and\n   李二},\n\ttitle = {{城市更新}},\n"
    '\tjournal = "规划学刊",\n\tyear = 2021,\n\tkeywords = {社区治理, 老旧小区},\n'
    "\tabstract = {本文讨论改造。}\n}\n\n",
    "Scopus": "Scopus\nEXPORT DATE: 05 May 2024\n\n王一; 李二\n5719; 5658\n城市更新\n"
    "(2021) 规划学刊, 50 (4), Cited 2 times.\n\nABSTRACT: 本文讨论改造。\n"
    "AUTHOR KEYWORDS: 社区治理; 老旧小区\nSOURCE: Scopus\n\n",
    "PubMed": "PMID- 1\nDP  - 2021 Mar 4\nTI  - 城市更新\nAB  - 本文讨论改造。\nAU  - 王一\nAU  - 李二\n"
    "JT  - 规划学刊\nOT  - 社区治理\nOT  - 老旧小区\n\n",
}
