import pytest

from tests.text.made import EN, ZH, corpus_of
from topiclab.errors import TopicLabError
from topiclab.report.corpus.sentences import language_sentences
from topiclab.text.words.languages import detect_languages
from topiclab.text.words.matrix import document_words
from topiclab.text.words.settings import TokenSettings
from topiclab.text.words.tokens import tokenize

GERMAN = "Die Regierung wird das Gesetz nicht ändern, sie hat es gesagt"
JAPANESE = "東京の図書館は夜まで開いています"


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("de", GERMAN, "regierung gesetz ändern"),
        ("fr", "L'eau est très froide dans les rivières", "eau froide rivières"),
        ("ru", "Правительство не будет менять этот закон", "правительство менять закон"),
        ("hi", "भारत एक विशाल देश है", "भारत विशाल देश"),
        ("ja", "東京 の 図書館 は 夜間 も 開放 し て い ます", "東京 図書館 夜間 開放"),
    ],
)
def test_spaced_text_keeps_whole_words_and_loses_its_own_stop_words(language, text, expected):
    tokens = tokenize(corpus_of([text]))
    assert tokens.settings.languages == (language,)
    assert " ".join(document_words(tokens)[0]) == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Japanese", JAPANESE),
        ("Thai", "ห้องสมุดเปิดให้บริการถึงเวลากลางคืน"),
        ("Classical Chinese", "子曰：學而時習之，不亦說乎？有朋自遠方來，不亦樂乎？"),
        ("Classical Chinese", "白日依山尽，黄河入海流。欲穷千里目，更上一层楼。"),
    ],
)
def test_text_whose_words_cannot_be_found_is_refused_by_name(name, text):
    with pytest.raises(TopicLabError, match=f"in {name}, which is not supported"):
        tokenize(corpus_of([text]))
    assert len(tokenize(corpus_of([text]), TokenSettings(language="zh")).ids)


def test_titles_and_keywords_are_not_taken_for_another_language():
    titles = ["Magento category filter", "Oracle PL/SQL cursor", "Rat liver enzyme in vitro"]
    assert detect_languages(titles) == ("en",)
    assert detect_languages([*ZH, *ZH[:1], *EN[:3]]) == ("zh", "en")


def test_a_minority_that_is_not_supported_is_named():
    tokens = tokenize(corpus_of([*ZH, JAPANESE, f"{JAPANESE}ね"]))
    assert "Japanese, which is not supported" in language_sentences(tokens.settings, False)[0]


def test_modern_legal_chinese_is_not_classical():
    assert detect_languages(["出卖人对其所售之物，负担保责任；其有瑕疵者，买受人得解除契约。"]) == (
        "zh",
    )
