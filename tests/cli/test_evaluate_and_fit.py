import json
from pathlib import Path


def test_topics_of_several_methods(run, subjects):
    first, second, third = subjects("zh")
    records = [{"segments": [first, second, third]}, {"segments": [first + second, third]}]
    Path("gold.jsonl").write_text("\n".join(map(json.dumps, records)))
    (scores,) = run(
        "evaluate", "topics", "gold.jsonl", "--method", "cohesion", "--method", "fuchen", "--json"
    ).records
    assert [(each["right"], each["one too many"], each["r"]) for each in scores.values()] == [
        (0.5, 0.5, 1)
    ] * 2
    assert "one too many     50.0" in run("evaluate", "topics", "gold.jsonl").out


def test_the_papers_test_is_built_from_articles(run, subjects):
    Path("articles.json").write_text(json.dumps(["\n\n".join(subject) for subject in subjects("en")]))
    assert (
        run("evaluate", "topics", "articles.json", "--join", 5, "--json").records[0]["default"]["right"] == 1
    )


def test_summaries(run):
    records = [
        {"new": ["The dam burst at dawn."], "references": [text]}
        for text in ("The dam burst.", "A dam held firm.")
    ]
    Path("gold.jsonl").write_text("\n".join(map(json.dumps, records)))
    (scores,) = run("evaluate", "summaries", "gold.jsonl", "--json").records
    assert scores["default"]["ROUGE-1 R"] == {"mean": (1 + 1 / 4) / 2, "low": 1 / 4, "high": 1}
    assert (
        "ROUGE-2 P" in run("evaluate", "summaries", "gold.jsonl", "--method", "mmr", "--method", "ilpts").out
    )


def test_fitted_pipelines_are_saved_and_used(run, subjects, story):
    Path("topics.jsonl").write_text(json.dumps({"segments": subjects("en")}))
    Path("tasks.jsonl").write_text(
        json.dumps({"new": story("en", "new"), "references": "A free ferry will start."})
    )
    assert run("fit", "segmenter", "topics.jsonl", "-o", "first").status == 0
    assert run("fit", "summarizer", "tasks.jsonl", "--model", "first", "-o", "second").status == 0
    weights = [Path(name, "paragraph_segmenter/data.npz").read_bytes() for name in ("first", "second")]
    assert len(weights[0]) == len(weights[1]) > 100_000
    result = run(
        "summarize", "-", "--model", "second", "--budget", 15, "--query", "ferry", stdin=story("en", "new")[0]
    )
    assert "free ferry" in result.out
    assert "exists already" in run("fit", "segmenter", "topics.jsonl", "-o", "first").err
    assert (
        "tasks.jsonl:1: the record has no 'segments'"
        in run("fit", "segmenter", "tasks.jsonl", "-o", "third").err
    )


def test_labelled_sentences_are_scored_and_fitted(run, subjects):
    """This reader cares only for each article's last sentence."""
    wanted, records = "Tickets for the gala cost nine pounds.", []
    for text in (f"{paragraph} {wanted}" for own in subjects("en") for paragraph in own):
        cut = len(text) - len(wanted)
        places = [[0, 0, cut - 1], [0, cut, len(text)]]
        labels = {
            "sentences": places,
            "developments": [{"weight": 2, "places": places[1:]}],
            "off_topic": places[:1],
        }
        records.append({"new": [text], "old": ["Rain fell."], "budget": 18, **labels})
    Path("tasks.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert run("fit", "summarizer", "tasks.jsonl", "-o", "fitted").status == 0
    before, after = (
        run("evaluate", "summaries", "tasks.jsonl", "--json", *model).records[0]["default"]
        for model in ([], ["--model", "fitted"])
    )
    assert before["told"]["mean"] < after["told"]["mean"] == 1
    assert before["waste"]["mean"] > after["waste"]["mean"]
