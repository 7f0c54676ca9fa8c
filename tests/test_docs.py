"""Every snippet in the docs runs, and prints what is shown.

Those of one page share their names and their folder.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_snippets_run_and_links_lead_somewhere(page, tmp_path, monkeypatch):
    text, names = page.read_text(encoding="utf-8"), {}
    for target in re.findall(r"\]\(([^)#:]+)[)#]", text):
        assert (page.parent / target).exists(), target
    for folder in ("examples", "configs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for kind, code, shown in re.findall(
        r"```(python|sh)\n(.*?)```(?:\n\n```text\n(.*?)```)?", text, re.DOTALL
    ):
        if kind == "python":
            exec(code, names)
            continue
        # This environment stands in for the one that the README makes, and is running the tests already.
        code = re.sub(r".*pip install .*? && \.venv/bin/", "", code).replace("python -m pytest", "")
        code = code.replace("--build wheel", "--build none")  # Building a wheel downloads its tools.
        done = subprocess.run(["bash", "-ec", code], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert not shown or done.stdout == shown
