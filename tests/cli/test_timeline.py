import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import spacy_topicseg

COMMAND = [sys.executable, "-m", "spacy_topicseg", "timeline", "news", "--state", "news/state", "--json"]


@pytest.fixture
def news(run, root):
    shutil.copytree(root / "examples/en/old", "news")
    return lambda: shutil.copytree(root / "examples/en/new", "news", dirs_exist_ok=True)


def test_each_period_is_against_everything_before_it(run, root, pipeline):
    documents = list(spacy_topicseg.read([root / "examples/zh/old", root / "examples/zh/new"]))
    records = run("timeline", root / "examples/zh/new", root / "examples/zh/old", "--json").records
    assert [record["date"] for record in records] == ["2024-05-06", "2024-05-07", "2024-05-09", "2024-05-10"]
    for n, record in enumerate(records):
        expected = spacy_topicseg.summarize(pipeline("zh"), documents[n : n + 1], old=documents[:n])
        assert record["summary"] == expected._.summary_text


@pytest.mark.parametrize(
    ("period", "dates"), [("week", ["2024-04-29", "2024-05-06"]), ("month", ["2024-05-01"])]
)
def test_periods(pipeline, period, dates):
    documents = [
        {"text": "The dam burst.", "date": "2024年5月5日"},
        {"text": "Farms flooded.", "date": "6 May 2024"},
    ]
    updates = spacy_topicseg.timeline(pipeline("en"), documents, period=period)
    assert [update.date.isoformat() for update in updates] == dates


def test_a_daily_run_reports_only_what_is_new(run, news):
    first = run(*COMMAND[3:]).records
    assert (run(*COMMAND[3:]).out, run(*COMMAND[3:]).err) == ("", "Nothing is new.\n")
    news()
    second = run(*COMMAND[3:]).records
    Path("news/state").unlink()
    assert first + second == run("timeline", "news", "--json").records
    assert len(second) == 2


def test_a_document_with_no_clear_date_is_named_and_stays_unread(run, news):
    Path("news/late.jsonl").write_text('{"text": "A ferry sank.", "date": "01/06/2024"}\n{"text": "Rain."}')
    result = run(*COMMAND[3:])
    assert (result.status, len(result.records)) == (1, 2)
    assert "late.jsonl:1: the date '01/06/2024' is ambiguous" in result.err
    assert "late.jsonl:2: it has no date" in result.err
    Path("news/late.jsonl").write_text('{"text": "A ferry sank.", "date": "2024-06-01"}')
    assert [record["summary"] for record in run(*COMMAND[3:]).records] == ["A ferry sank."]


def test_a_run_that_stops_early_marks_nothing_as_read(run, news, pipeline):
    updates = spacy_topicseg.timeline(pipeline("en"), spacy_topicseg.read("news"), state="news/state")
    next(updates), next(updates)
    updates.close()
    assert len(run(*COMMAND[3:]).records) == 2


def test_after_a_kill_two_runs_at_once_report_each_period_once(run, news):
    days = [{"text": f"Gauge {n} rose to {n + 5} feet.", "date": f"{1900 + n}-01-01"} for n in range(300)]
    Path("news/days.jsonl").write_text("\n".join(map(json.dumps, days)))
    with subprocess.Popen(COMMAND, stdout=subprocess.PIPE) as killed:
        killed.stdout.readline()
        killed.kill()
    runs = [subprocess.Popen(COMMAND, stdout=Path(name).open("w")) for name in "ab"]  # noqa: SIM115
    assert [each.wait(120) for each in runs] == [0, 0]
    assert sorted(len(Path(name).read_text().splitlines()) for name in "ab") == [0, 302]


def test_another_file_is_not_taken_for_the_state(run, news):
    Path("notes.txt").write_text("Mine.")
    assert (
        "notes.txt: the stored old collection is damaged"
        in run("timeline", "news", "--state", "notes.txt").err
    )
    assert Path("notes.txt").read_text() == "Mine."


def test_every_change_of_an_alert_is_reported(pipeline):
    days = [
        "青河市气象台今天上午发布暴雨橙色预警信号，请市民注意防范。青河市防汛抗旱指挥部决定启动防汛三级应急响应。青河市山体滑坡事故中的两名地质勘探队员失联。",
        "青河市气象台今天上午发布暴雨红色预警信号，请市民注意防范。青河市防汛抗旱指挥部决定启动防汛一级应急响应。青河市山体滑坡事故中的两名地质勘探队员遇难。",
    ]
    updates = spacy_topicseg.timeline(
        pipeline("zh"), [{"text": text, "date": f"2024-07-0{n}"} for n, text in enumerate(days, 1)]
    )
    assert [update.doc._.summary_text for update in updates] == days


def test_a_notice_that_comes_back_is_news_again(run):
    for day, word in enumerate(["open", "closed", "open"], 1):
        Path(f"2024-05-0{day}.txt").write_text(f"The bridge is {word}.")
        (record,) = run("timeline", ".", "--state", "state", "--json").records
        assert record["summary"] == f"The bridge is {word}."


def test_a_state_keeps_its_language(run):
    Path("2024-05-01.txt").write_text(
        "Die Brücken sind wegen der Überschwemmungen gesperrt.", encoding="utf-8"
    )
    run("timeline", ".", "--state", "state", "--lang", "de")
    shutil.copy("2024-05-01.txt", "2024-05-02.txt")
    assert "'de', not 'en'" in run("timeline", ".", "--state", "state", "--lang", "en").err
    assert [record["reason"] for record in run("timeline", ".", "--state", "state", "--json").records] == [
        "nothing is new"
    ]


def test_news_that_did_not_fit_stays_unread(run):
    Path("2024-05-01.txt").write_text("The Keld dam burst at dawn on Monday.")
    assert run("timeline", ".", "--state", "state", "--budget", 3, "--json").records[0]["summary"] == ""
    assert "dam burst" in run("timeline", ".", "--state", "state").out


def test_a_half_read_timeline_holds_no_lock_and_loses_no_other_run(pipeline, tmp_path):
    def timeline(*texts):
        documents = [{"text": text, "date": "2024-05-01"} for text in texts]
        return spacy_topicseg.timeline(pipeline("en"), documents, state=tmp_path / "state")

    paused = timeline("The dam burst.")
    next(paused)
    assert len(list(timeline("A ferry sank."))) == 1
    assert list(paused) == list(timeline("The dam burst.", "A ferry sank.")) == []
