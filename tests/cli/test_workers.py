"""Other processes give what one process gives, and the command ends quietly."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_topicseg import bags
from spacy_topicseg.cli import workers
from spacy_topicseg.workflows import jobs, pipelines
from spacy_topicseg.workflows.pipelines import Recipe

COMMANDS = [
    ["segment", "documents.jsonl"],
    ["summarize", "stories.jsonl", "--stories"],
    ["signature", "new.txt", "--old", "documents.jsonl", "--alpha", "0.3"],
]


@pytest.fixture
def corpus(run, story, subjects, monkeypatch):
    monkeypatch.setattr(workers, "BATCH_CHARACTERS", 3000)
    texts = [
        "\n\n".join(p for subject in subjects(lang)[: 1 + n % 3] for p in subject)
        for n in range(15)
        for lang in ("en", "zh")
    ]
    documents = [{"id": n, "text": text} for n, text in enumerate(texts)]
    stories = [
        {"id": n, "new": story(lang, "new"), "old": story(lang, "old"), "budget": 30 + n}
        for n in range(4)
        for lang in ("en", "zh")
    ]
    for name, records in (("documents", documents), ("stories", stories)):
        Path(f"{name}.jsonl").write_text("\n".join(map(json.dumps, records)))
    Path("new.txt").write_text(story("en", "new")[0])
    return documents, stories


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster),
    ):
        yield cluster


@pytest.mark.parametrize("command", COMMANDS)
def test_jobs_give_the_same_output(run, corpus, command):
    alone = run(*command, "--json")
    assert (alone.status, len(alone.out) > 500) == (0, True)
    assert run(*command, "--json", "--jobs", 2).out == alone.out


@pytest.mark.parametrize("command", COMMANDS)
def test_a_cluster_gives_the_same_output(run, corpus, cluster, command):
    on_cluster = run(*command, "--json", "--scheduler", cluster.scheduler_address)
    assert (on_cluster.status, on_cluster.out) == (0, run(*command, "--json").out)


def test_bags_give_the_same_results_when_a_worker_dies(run, corpus, cluster, tmp_path):
    import dask.bag

    documents, stories = corpus
    marker = tmp_path / "died"

    def die_once(document):
        if document["id"] == 17 and not marker.exists():
            marker.touch()
            os._exit(1)
        return document

    bag = dask.bag.from_sequence(documents, npartitions=10)
    assert bags.segment(bag.map(die_once)).compute() == run(*COMMANDS[0], "--json").records
    assert marker.exists()
    assert bags.summarize(dask.bag.from_sequence(stories)).compute() == run(*COMMANDS[1], "--json").records
    assert (
        bags.count(bag, lang="zh").compute().checksum()
        == jobs.count_documents(documents, Recipe("zh")).checksum()
    )


def test_a_document_that_cannot_be_split_does_not_stop_its_batch(run):
    texts = ["Rain fell. Rivers rose.", "One sentence.", "大雨。河水上涨。", "Dams held. Farms dried."]
    Path("a.jsonl").write_text("\n".join(json.dumps({"id": n, "text": text}) for n, text in enumerate(texts)))
    result = run("segment", "a.jsonl", "--n-topics", 2, "--json")
    assert (result.status, [each["id"] for each in result.records]) == (1, [0, 2, 3])
    assert "1: n_topics=2" in result.err


def test_a_shared_pipeline_is_built_anew_once_its_vocab_has_grown(monkeypatch):
    monkeypatch.setattr(pipelines, "_MAX_NEW_WORDS", 50)
    first, again = (Recipe("en").build([], {}) for _ in range(2))
    first(" ".join(f"word{n}" for n in range(51)))
    assert first is again is not Recipe("en").build([], {})


def test_a_bad_story_does_not_stop_the_others(run):
    Path("stories.jsonl").write_text(
        '{"old": []}\n{"new": ["Rain fell."], "budget": "x"}\n{"new": ["Rain fell."]}'
    )
    result = run(*COMMANDS[1], "--json")
    assert (result.status, [each["summary"] for each in result.records], len(result.err.splitlines())) == (
        1,
        ["Rain fell."],
        2,
    )


@pytest.mark.parametrize("n_jobs", ["1", "2"])
@pytest.mark.parametrize(("stop", "status"), [("interrupt", 130), ("close", 141)])
def test_ctrl_c_and_a_closed_pipe_end_quietly(run, corpus, stop, status, n_jobs):
    Path("many.jsonl").write_text((Path("documents.jsonl").read_text() + "\n") * 300)
    command = [sys.executable, "-m", "spacy_topicseg", "segment", "many.jsonl", "--jobs", n_jobs]

    def hear_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, preexec_fn=hear_ctrl_c
    ) as process:
        process.stdout.readline()
        if stop == "interrupt":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", status)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_workers_end_with_their_command(run, corpus, stop):
    Path("many.jsonl").write_text((Path("documents.jsonl").read_text() + "\n") * 300)
    command = [sys.executable, "-m", "spacy_topicseg", "segment", "many.jsonl", "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(stop)
        process.communicate(timeout=30)  # The pipe stays open while any worker lives.
    assert process.returncode == -stop


def test_a_bag_has_distinct_ids_and_a_record_for_each_error():
    import dask.bag

    bag = dask.bag.from_sequence(["Rain fell.", {"id": "x", "text": None}, "Sun.", "Snow."], npartitions=2)
    records = bags.segment(bag).compute(scheduler="sync")
    assert [(each["id"], "error" in each) for each in records] == [
        ("0:0", False),
        ("x", True),
        ("1:0", False),
        ("1:1", False),
    ]
    with pytest.warns(UserWarning, match="left out"):
        assert bags.count(bag, lang="en").compute(scheduler="sync").n_documents == 3
