import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

import spacy_topicseg


def write_records(name, records):
    Path(name).write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")


@pytest.mark.parametrize(("lang", "known"), [("en", "18,000"), ("zh", "1.8万")])
def test_summarize(run, root, lang, known):
    arguments = ["summarize", root / f"examples/{lang}/new", "--old", root / f"examples/{lang}/old"]
    (record,), plain = run(*arguments, "--json").records, run(*arguments)
    assert (record["status"], record["unit"]) == ("optimal", {"en": "words", "zh": "characters"}[lang])
    assert known not in record["summary"]
    for sentence in record["sentences"]:
        text = Path(sentence["document"]).read_bytes().decode()
        assert text[sentence["start"] : sentence["end"]] == sentence["text"]
        assert sentence["text"] in plain.out
        assert sentence["novelty"] >= 0


def test_every_kind_of_input_gives_the_same_summary(run, root, story):
    records = [{"text": text, "date": f"2024-05-{day:02}"} for day, text in enumerate(story("zh", "new"), 9)]
    write_records("new.jsonl", [{"body": each["text"], "date": each["date"]} for each in records])
    spacy.blank("zh").add_pipe("topic_signature").annotate_collection(records).to_disk("new.spacy")
    inputs = [[root / "examples/zh/new"], ["new.jsonl", "--text-field", "body"], ["new.spacy"]]
    assert (
        len({run("summarize", *given, "--budget", 60, "--json").records[0]["summary"] for given in inputs})
        == 1
    )


def test_segment_reads_standard_input_and_keeps_offsets(run, subjects):
    text = "\r\n\r\n".join(p for subject in subjects("zh") for p in subject)
    (record,) = run("segment", "-", "--json", stdin=text).records
    assert [topic["text"] for topic in record["topics"]] == ["\r\n\r\n".join(s) for s in subjects("zh")]
    assert all(text[topic["start"] : topic["end"]] == topic["text"] for topic in record["topics"])
    assert "-: 2 topics" in run("segment", "-", "--n-topics", 2, "--method", "fuchen", stdin=text).out


def test_signature(run):
    write_records("new.jsonl", [{"id": n, "text": "Free ferry."} for n in range(10)])
    Path("old.txt").write_text("Bridge closed. " * 10)
    (record,) = run("signature", "new.jsonl", "--old", "old.txt", "-o", "scored.spacy", "--json").records
    # The two collections share no bigram, so G² is 2 N ln 2.
    assert record["terms"][0] == {"text": "Free ferry", "n": 2, "weight": pytest.approx(27.7259, abs=1e-4)}
    docs = DocBin().from_disk("scored.spacy").get_docs(spacy.blank("en").vocab)
    assert [doc._.signature_weight for doc in docs] == [record["terms"][0]["weight"]] * 10
    assert "is an input" in run("signature", ".", "-o", "scored.spacy").err


def test_signature_shows_phrases_and_compare_shows_changes(run, root):
    arguments = [root / "examples/en/new", "--old", root / "examples/en/old"]
    assert "free ferry" in run("signature", *arguments, "--top", 3).out
    Path("a.txt").write_text("The fee is 5 pounds a day. Dogs are welcome.")
    Path("b.txt").write_text("The fee is 7 pounds a day. Bicycles must stay outside.")
    lines = run("compare", "b.txt", "--old", "a.txt", "--html", "page.html").out.splitlines()
    assert {
        "- The fee is [-5-] pounds a day.",
        "+ The fee is {+7+} pounds a day.  [b.txt]",
        "- Dogs are welcome.  [a.txt]",
    } < set(lines)
    assert "<ins>7</ins>" in Path("page.html").read_text()
    expected = spacy_topicseg.compare(
        spacy_topicseg.load("en"), spacy_topicseg.read("b.txt"), old=spacy_topicseg.read("a.txt")
    )
    assert run("compare", "b.txt", "--old", "a.txt", "--json").records == [expected]
    assert run("compare", "a.txt", "--old", "a.txt").err == "Nothing has changed.\n"


def test_a_model_brings_its_old_collection_and_a_config_its_settings(run, root, story):
    nlp = spacy_topicseg.load("en", config={"components.ilp_update_summarizer.budget": 30})
    nlp.get_pipe("topic_signature").add_old(story("en", "new"))
    nlp.to_disk("model")
    new = root / "examples/en/new"
    assert "nothing is new" in run("summarize", new, "--model", "model", "--query", "ferry").err
    assert run("summarize", new, "--config", "model/config.cfg", "--json").records[0]["budget"] == 30
    spacy.blank("en").to_disk("bare")
    assert run("summarize", new, "--model", "bare", "--json").records[0]["status"] == "optimal"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("segment missing.txt", "missing.txt: No such file"),
        ("segment binary.txt", "binary.txt: it is binary"),
        ("segment binary.spacy", "not a spaCy DocBin"),
        ("segment empty", "empty: the folder has no"),
        ("segment a.txt --lang klingon", "klingon"),
        ("segment a.txt --model absent", "absent"),
        ("segment a.txt --config a.txt", "a.txt"),
        ("segment a.txt --lang en --model x", "only one of"),
        ("segment a.txt --encoding rot13", "rot13"),
        ("segment a.txt --n-topics 5", "n_topics=5"),
        ("segment a.txt --set components.paragraph_segmenter.colour=1", "colour"),
        ("segment a.txt --scheduler bad://x", "scheduler"),
        ("summarize a.txt --budget 0", "budget"),
        ("summarize a.txt --budget lots", "--budget"),
        ("summarize a.txt --solver absent", "HiGHS"),
        ("summarize a.txt --old missing.txt", "missing.txt"),
        ("signature a.txt --alpha 2", "alpha"),
        ("signature a.txt -o no/folder.spacy", "does not exist"),
        ("translate a.txt", "translate"),
    ],
)
def test_a_mistake_gives_one_line_and_a_failing_status(run, arguments, cause):
    Path("a.txt").write_text("Rain fell.")
    Path("empty").mkdir()
    for name in ("binary.txt", "binary.spacy"):
        Path(name).write_bytes(bytes(range(256)) * 4)
    result = run(*arguments.split())
    assert (result.status != 0, result.out, len(result.err.splitlines())) == (True, "", 1)
    assert cause in result.err


def test_good_records_are_written_beside_a_broken_one(run):
    Path("in.jsonl").write_text(
        '{"id": 1, "text": "Rain."}\n{oops\n{"text": 5}\n{"text": "雨。"}\n', encoding="utf-8"
    )
    result = run("segment", "in.jsonl", "--json")
    assert (result.status, [record["id"] for record in result.records]) == (1, [1, "in.jsonl:4"])
    assert [line.split(": ")[2] for line in result.err.splitlines()] == ["in.jsonl:2", "in.jsonl:3"]


@pytest.mark.parametrize("command", ["segment", "summarize"])
def test_control_characters_stay_text(run, command):
    text = "Rain \x1b[2J fell \x9b1m hard."
    assert "\\u001b[2J fell \\u009b1m" in run(command, "-", stdin=text).out
    assert "\x9b" not in run(command, "-", "--json", stdin=text).out


def test_a_text_over_spacys_limit_is_processed(run):
    text = ("The river rose again overnight. " * 10 + "\n\n") * 3110
    assert len(text) > 1_000_000
    assert run("segment", "-", "--json", stdin=text).records[0]["topics"][-1]["end"] == len(text.rstrip())
