import json
import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def inbox(run, root, subjects):
    shutil.copytree(root / "examples/en/old", "inbox")
    for number, paragraphs in enumerate(subjects("en")):
        Path(f"inbox/other{number}.txt").write_text("\n\n".join(paragraphs))


def test_a_daily_run_tells_only_what_has_come_since(run, root):
    command = ("digest", "inbox", "--state", "inbox/state.db", "--json")
    first = run(*command).records
    assert [len(each["documents"]) for each in first] == [2, 1, 1, 1]
    shutil.copy(root / "examples/en/new/2024-05-09.txt", "inbox")
    (second,) = run(*command).records
    assert (second["story"], second["is_followed"]) == (first[0]["story"], True)
    assert "until March" in second["summary"]
    third = run(*command)
    assert (third.status, third.out, third.err) == (0, "", "Nothing is new.\n")


def test_stories_past_the_top_stay_unread(run):
    result = run("digest", "inbox", "--state", "state.db", "--top", 1, "--json")
    assert (len(result.records), result.err) == (1, "3 more stories are left out.\n")
    assert len(run("digest", "inbox", "--state", "state.db", "--json").records) == 3


def test_workers_give_the_same_digest(run):
    assert run("digest", "inbox", "--json", "--jobs", 2).records == run("digest", "inbox", "--json").records


@pytest.mark.parametrize(("options", "pools"), [((), [2]), (("--jobs", 1), []), (("--top", 3), [])])
def test_many_stories_take_the_cores_unless_told_otherwise(run, monkeypatch, options, pools):
    expected, sizes = run("digest", "inbox", "--json", *options).records, []
    monkeypatch.setattr("spacy_topicseg.cli.digest._STORIES_A_JOB", 2)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(8), raising=False)
    monkeypatch.setattr(
        "spacy_topicseg.cli.workers.ProcessPoolExecutor",
        lambda size, **keywords: sizes.append(size) or ProcessPoolExecutor(size, **keywords),
    )
    assert (run("digest", "inbox", "--json", *options).records, sizes) == (expected, pools)


def test_the_page_links_to_sources_and_keeps_text_as_text(run):
    records = [
        {
            "text": "The Keld dam burst at dawn.",
            "title": "<script>x</script>",
            "link": "https://example.org/a",
        },
        {"text": "Coffee prices doubled in Brazil.", "link": "javascript:alert(1)"},
    ]
    Path("feed.jsonl").write_text("\n".join(map(json.dumps, records)))
    assert run("digest", "feed.jsonl", "--html", "page.html").status == 0
    page = Path("page.html").read_text(encoding="utf-8")
    assert 'href="https://example.org/a"' in page
    assert "&lt;script&gt;x" in page
    assert 'href="javascript:' not in page


def test_a_state_keeps_its_language_on_a_day_of_the_other(run):
    Path("in").mkdir()
    for name, text in (("a", "The Keld dam burst at dawn."), ("b", "云山隧道今晨恢复通车。")):
        Path(f"in/{name}.txt").write_text(text, encoding="utf-8")
        result = run("digest", "in", "--state", "read.db")
        assert result.status == 0 and text in result.out


def test_a_mail_whose_only_news_is_its_subject_is_reported(run, tmp_path):
    for day, subject in (("monday", "Board meeting"), ("tuesday", "CANCELLED: Board meeting")):
        mail = f"From: ann@example.org\nSubject: {subject}\n\nThe board meets at ten in the boathouse.\n"
        (tmp_path / f"{day}.eml").write_text(mail, encoding="utf-8")
        digested = run("digest", f"{day}.eml", "--state", "read.db")
    assert "CANCELLED: Board meeting" in digested.out
    assert "CANCELLED: Board meeting" in run("summarize", "tuesday.eml", "--old", "monday.eml").err
