import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.text.made import EN, ZH, corpus_of, read
from topiclab.text.read.passages import passages
from topiclab.text.words.cleaning import clean
from topiclab.text.words.dictionary import entry_terms
from topiclab.text.words.merging import merged
from topiclab.text.words.settings import FilterSettings, TokenSettings
from topiclab.text.words.spans import word_spans
from topiclab.text.words.tokens import tokenize


def words(text, **settings):
    return tokenize(corpus_of([text]), TokenSettings(**settings)).document(0)


@pytest.mark.parametrize(
    ("switch", "text", "expected"),
    [
        ("strip_markup", "Good<br /><b>film</b> &amp;amp; cast", "Good film & cast"),
        ("strip_markup", "<script>var a</script><em>垃圾</em>分类", "垃圾分类"),
        ("strip_markup", "O #39;Neill &lt;i&gt;wins&lt;/i&gt;", "O'Neill wins"),
        ("strip_markup", "<正>本文讨论", "本文讨论"),
        ("strip_links", "看http://t.cn/A6x?a=1这里 me@example.org", "看 这里"),
        ("strip_mentions", "回复@小明同学:说得对 @bob_1 ok", "说得对 ok"),
        ("strip_emoticons", "好吃[哈哈][doge]", "好吃"),
        ("strip_reposts", "同意//@甲:转了//@乙:原文", "同意"),
        ("strip_stock_phrases", "今天下雨 展开全文c O网页链接", "今天下雨"),
        ("strip_stock_phrases", "此用户没有填写评论", ""),
        ("strip_stock_phrases", "It works. © 2021 Elsevier Ltd\ncities", "It works. \ncities"),
        ("half_width", "ＧＤＰ增长５％", "GDP增长5%"),
        ("simplified", "圖書館", "图书馆"),
    ],
)
def test_each_switch_does_its_own_cleaning(switch, text, expected):
    assert clean(text) == expected
    assert clean(text, TokenSettings(**{switch: False})) != expected


@pytest.mark.parametrize(
    "text",
    [
        "List<String> when a<b and c>d, see [1]",
        "Why is my <script> tag ignored? R&D; AT&T",
        "@张三你好啊今天天气真是不错我们出去玩吧",
        "#垃圾分类#开始了",
    ],
)
def test_cleaning_leaves_the_authors_words(text):
    assert clean(text) == text


def test_english_keeps_order_negation_and_technical_terms():
    text = "The U.S. firm’s 5G phones don't run C++, C# or e-mail in COVID-19 wards at the café."
    assert " ".join(words(text)) == (
        "the u.s. firm 5g phone don't run c++ c# or e-mail in covid-19 ward at the café"
    )


def test_lemmas_do_not_change_the_subject():
    assert " ".join(words("AI media rights in United Windows Inc studies")) == (
        "ai media rights in united windows inc study"
    )
    assert words("studies", lemmas=False) == ["studies"]


@pytest.mark.parametrize("segmenter", ["rjieba", "jieba"])
def test_dictionary_terms_stay_whole(segmenter):
    text = "用Machine  Learning和Node.js研究碳中和与双11，不是nodes"
    terms = ("machine learning", "node.js", "碳中和 3 n", "双11")
    assert " | ".join(words(text, segmenter=segmenter, dictionary=terms)) == (
        "用 | machine learning | 和 | node.js | 研究 | 碳中和 | 与 | 双11 | 不是 | node"
    )
    assert "碳中和" not in words(text)


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("云计算 5 n", {"云计算": 5}),
        ("凱特琳 nz", {"凱特琳": None}),
        ("C++ 100", {"C++ 100": None, "C++": None}),
        ("Edu Trust认证 2000", {"Edu Trust认证": 2000}),
        ("machine learning 10 n", {"machine learning": 10}),
        ("modern art", {"modern art": None}),
        ("vitamin d", {"vitamin d": None}),
        ("Windows 10", {"Windows 10": None, "Windows": None}),
    ],
)
def test_lines_in_jiebas_format(line, entry):
    assert entry_terms(line) == entry


def test_segmented_text_keeps_its_tokens():
    corpus = read(
        json.dumps([["北京", "大", "学生", "，", "machine learning", "studies"]] * 2), "a.json"
    )
    assert tokenize(corpus).document(0) == ["北京", "大", "学生", "machine learning", "studies"]


def test_language_is_that_of_most_words():
    assert tokenize(corpus_of([*ZH, EN[0]])).language == "zh"
    assert tokenize(corpus_of([*EN, ZH[0]])).language == "en"


BITS = [*"aB9 .,'-@#[]<>&;/\n中國Ａ\0\u200bİ\ud800", "http://", "C++", "machine learning", "5G"]
TEXTS = st.lists(st.sampled_from(BITS) | st.characters(), max_size=30).map("".join)


@given(st.lists(TEXTS, min_size=1, max_size=4))
def test_under_the_learned_settings_a_text_has_the_same_words_alone_in_a_corpus_and_in_its_spans(
    texts,
):
    corpus = corpus_of(texts)
    together = tokenize(
        corpus, TokenSettings(dictionary=("machine learning", "a.b"), language="en")
    )
    for row, text in enumerate(texts):
        assert together.document(row) == tokenize(corpus_of([text]), together.settings).document(0)
        spans = word_spans(text, together.settings)[1]
        assert merged(together, FilterSettings()).document(row) == [span.word for span in spans]


def test_spans_cover_merged_words_as_written():
    filters = FilterSettings(phrases=("prime minister",), synonyms=(("car", "automobile"),))
    shown, spans = word_spans("<p>Prime Ministers' automobiles", filters=filters)
    assert [(shown[start:end], word) for start, end, word in spans] == [
        ("Prime Ministers", "prime minister"),
        ("automobiles", "car"),
    ]


def test_passages_end_with_sentences_and_inherit_their_fields():
    sentence = "Mr. Lee saw the two old boats leave at dawn."
    corpus = read(
        f"text,date,who\n{' '.join([sentence] * 6)},2020,a\nShort one,2021,b", passage_words=20
    )
    assert corpus.texts == [f"{sentence} {sentence}"] * 3 + ["Short one"]
    assert (corpus.dates, corpus.origins) == (["2020"] * 3 + ["2021"], (0, 0, 0, 1))
    assert corpus.fields[["who", "document"]].iloc[2].tolist() == ["a", "1"]


@given(
    st.lists(st.sampled_from(["word ", "End. ", "城市", "。", "\n\n"]), max_size=200).map("".join)
)
def test_passages_lose_nothing_and_stay_near_their_size(text):
    parts = passages(text, 10)
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert all(part.count("word") <= 30 for part in parts)
