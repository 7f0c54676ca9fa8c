"""One bad record costs one line, and nothing is passed over in silence."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from spacy_topicseg.readers import source

GOOD = [
    {"text": "The dam above the town burst at dawn.", "date": "2024-05-01"},
    {"text": "Two farms were flooded overnight.", "date": "2024-05-02"},
]


def write(name, records):
    Path(name).write_text("".join(json.dumps(each) + "\n" for each in records))


@pytest.mark.parametrize("command", ["segment", "signature", "summarize", "timeline"])
@pytest.mark.parametrize(
    "bad",
    [{"text": "Rain " * 40}, {"text": "\ud83d"}, {"title": "\ud83d"}, {"id": "\ud83d"}, {"date": "soon"}],
)
def test_a_bad_record_costs_one_line(run, monkeypatch, command, bad):
    monkeypatch.setattr(source, "MAX_LENGTH", 100)
    write("a.jsonl", [GOOD[0], {"text": "Rain fell.", "date": "2024-05-01", **bad}, GOOD[1]])
    result = run(command, "a.jsonl", "--json")
    n_errors = int(command != "segment" or "date" not in bad)
    assert (result.status, len(result.err.splitlines())) == (n_errors, n_errors)
    assert result.records and (command == "signature" or all(each["text"] in result.out for each in GOOD))


def test_a_bad_old_record_costs_one_line(run):
    write("new.jsonl", GOOD)
    write("old.jsonl", [{"text": None}, GOOD[0]])
    result = run("summarize", "new.jsonl", "--old", "old.jsonl", "--json")
    assert (result.status, len(result.err.splitlines()), result.records[0]["summary"]) == (
        1,
        1,
        GOOD[1]["text"],
    )


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("new.txt --old old/a.txt old/b.txt", 2),
        ("--old=old/a.txt old/b.txt new.txt", 2),
        ("--old old/a.txt old/b.txt", 0),
        ("--old old new.txt new.txt", 0),
        ("new.txt --old old/a.txt --old old/b.txt", 0),
    ],
)
def test_a_glob_after_old_is_a_usage_error(run, arguments, status):
    Path("old").mkdir()
    for name in ("new.txt", "old/a.txt", "old/b.txt"):
        Path(name).write_text("The dam burst.")
    assert run("summarize", *arguments.split()).status == status


@pytest.mark.parametrize("command", ["segment", "timeline"])
def test_a_folder_follows_links_and_names_what_it_leaves(run, monkeypatch, command):
    for folder in ("in/locked", "elsewhere"):
        Path(folder).mkdir(parents=True)
    write("elsewhere/a.jsonl", GOOD)
    Path("in/linked").symlink_to("../elsewhere")
    Path("in/loop").symlink_to(".")
    Path("in/a.png").touch()
    scandir = os.scandir

    def refuse(path):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refuse)
    result = run(command, "in", "--json")
    warning, error = result.err.splitlines()
    assert (result.status, len(result.records)) == (1, 2)
    assert "1 .png" in warning and "locked" in error


def test_a_closed_standard_output_costs_one_line(tmp_path):
    (tmp_path / "a.txt").write_text("Rain fell.")
    command = [sys.executable, "-m", "spacy_topicseg", "segment", tmp_path / "a.txt"]
    result = subprocess.run(command, stderr=subprocess.PIPE, preexec_fn=lambda: os.close(1))
    assert (result.returncode, result.stderr) == (1, b"topicseg: error: standard output is closed\n")


def test_a_user_dictionary_reaches_the_keywords(run):
    Path("words.txt").write_text("青岚大桥封闭令\n", encoding="utf-8")
    result = run(
        "segment", "-", "--json", "--user-dict", "words.txt", stdin="青岚大桥封闭令生效。青岚大桥封闭令很严。"
    )
    assert "青岚大桥封闭令" in result.records[0]["topics"][0]["keywords"]
    assert run("segment", "-", "--user-dict", "words.txt", stdin="Rain fell.").status == 0
