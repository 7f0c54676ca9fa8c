import pytest
from spacy.tokens import Doc

CASES = [
    ["发布了新规。", "《条例》明天生效。"],
    ["他买了水果（苹果、梨……），然后回家。"],
    ["价格是3.5元。"],
    ["价格是３．５元。"],
    ["今天发布新规"],
    ["他说：“好。我们走。”", "然后走了！", "真的？！"],
    ["新手机发布了。", "iPhone的销量下降。", "Mr. Smith went to the U.S. in May. ", "He left."],
    ["Dr. Lee paid $3.50 on Jan. 5. ", '"Why?" he asked. ', "Nobody knew."],
    [
        "It will take six months, Ms. Okoro said. ",
        "It began at 3 a.m. Tuesday. ",
        "It ended at 4 p.m. ",
        "The road is open.",
    ],
    ["Smith et al. [12] measured it. ", '"Is it safe?" Maria asked. ', '"Yes!" ', "He left."],
    ["他问“桥还通吗？”时，大家都笑了。", "“桥不通了。”老王说。", "大家只好绕行。"],
    ['他说“桥不通了"。', "我们绕行。", '又说“好的"。'],
    ['"Well, I\xa0.\xa0.\xa0. I do not know."'],
    ["Rep. Ann Cole, R-N.Y., opposes the plan. ", "It goes to a vote."],
    ["Two are seriously ill. ", "Engineers said no. ", "Gov. Lee of Peoria, Ill. Hospital is at No. 5."],
    ['He said: "We will rebuild. " ', "Work starts in May. ", 'That is all. " ', "Nobody was hurt."],
    ["他宣布：“桥通了！”，引来掌声。"],
    ['"It hurt me. I cried," she said.'],
    ["By Eq. 2 in Vol. 3 it costs approx. 40 dollars, incl. tax. ", "The wall fell. ", "40 people ran."],
    ["1. Mix the flour and the eggs. ", "Then wait."],
]


@pytest.mark.parametrize("name", ["zh", "blank:zh", "zh_pkuseg", "en"])
@pytest.mark.parametrize("sentences", CASES)
def test_sentences(pipeline, name, sentences):
    doc = pipeline(name)("".join(sentences))
    assert [sentence.text.strip() for sentence in doc.sents] == [text.strip() for text in sentences]


@pytest.mark.parametrize("name", ["zh", "blank:zh", "en"])
def test_a_bracketed_headline_is_one_sentence(pipeline, name):
    sentences = ["【突发！大桥今早封闭】", "渡轮照常运行。"]
    assert [each.text for each in pipeline(name)("".join(sentences)).sents] == sentences


def test_a_word_that_is_glued_to_a_mark_stays_in_its_sentence(pipeline):
    """pkuseg gives this token, and no span can start inside it."""
    nlp, words = pipeline("zh"), "【 突发 ！ 大桥 今早 封闭 】渡轮 照常 运行 。".split()
    doc = nlp(Doc(nlp.vocab, words, [False] * len(words)))
    assert [each.text for each in doc.sents] == ["【突发！大桥今早封闭", "】渡轮照常运行。"]


def test_pkuseg_keeps_the_first_word_after_a_bracketed_headline(pipeline):
    doc = pipeline("zh_pkuseg")("【突发！大桥今早封闭】渡轮照常运行。")
    assert [each.text for each in doc.sents] == ["【突发！大桥今早封闭", "】渡轮照常运行。"]


def test_a_name_that_is_run_into_a_quotation_stays_whole(layout_of):
    sentences = ['"Nothing can save the dam."', "James Trent told the paper more."]
    assert layout_of("".join(sentences), "en").sentence_texts == sentences


def test_a_chain_of_reposts_is_cut_at_each(layout_of):
    posts = ["愿平安", "//@小王:太惨了", "//@青河发布:事故已致5人死亡。"]
    assert layout_of("".join(posts)).sentence_texts == posts


def test_a_long_quotation_is_split(layout_of):
    layout = layout_of("“" + "《条例》明天在全市各区同时生效。" * 20 + "”")
    assert len(layout.sentences) == 20
    assert layout.sentence_texts[1] == "《条例》明天在全市各区同时生效。"


def test_a_heading_does_not_run_into_the_body(layout_of):
    layout = layout_of("## 1. Results\nThe dam held. It leaked.\n一、总结\n大坝完好。", "en")
    assert layout.sentence_texts == ["## 1. Results", "The dam held.", "It leaked.", "一、总结", "大坝完好。"]
    assert (layout.sentences.heading > 0).tolist() == [True, False, False, True, False]


@pytest.mark.parametrize(
    "sentence", ["大桥今天上午封闭了。", "Mr. Lee of the U.S. Navy left at 5 p.m. on Monday. "]
)
def test_a_very_long_paragraph_loses_no_boundary(layout_of, sentence):
    assert layout_of(sentence * 2000).sentence_texts == [sentence.strip()] * 2000


@pytest.mark.parametrize(
    ("lang", "speech"),
    [
        ("en", "the council kept putting off the repairs to the dam because the money went to the stadium "),
        ("zh", "市里一直拖着不修大坝因为钱都拿去建体育场了大家都很有意见"),
    ],
)
def test_speech_with_no_punctuation_is_cut_before_clauses(layout_of, lang, speech):
    texts = layout_of(speech * 30, lang).sentence_texts
    assert len(texts) > 10
    assert all(text.startswith(("because", "因为")) for text in texts[1:])
