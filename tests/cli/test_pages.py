import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from lxml import html

import spacy_topicseg

MARKUP = "The <script>document.title='x'</script> dam <img src=a.png> burst at dawn."


def parsed(name="page.html"):
    page = html.parse(name).getroot()
    assert all(page.get_element_by_id(link[1:]) is not None for link in page.xpath("//@href"))
    assert not page.xpath("//script | //img | //link | //@src")
    return page


def test_topics_page(run, root):
    run("segment", root / "examples/zh/digest.txt", "--html", "page.html")
    page = parsed()
    assert page.get("lang") == "zh"
    assert [len(band.findall("p")) for band in page.find_class("band")] == [3, 3, 3]
    assert [(box.get("x"), box.get("width")) for box in page.find_class("box")] == [
        ("0.0", "3.0"),
        ("3.0", "3.0"),
        ("6.0", "3.0"),
    ]


def test_a_long_document_gets_a_small_heat_map(run, root):
    run(
        "segment",
        "-",
        "--html",
        "page.html",
        stdin=((root / "examples/en/digest.txt").read_text() + "\n") * 100,
    )
    assert len(parsed().xpath("//section/p")) == 900
    assert len(parsed().xpath("//rect[@opacity]")) <= 80 * 80


def test_update_page(run, root):
    examples = root / "examples/en"
    arguments = [examples / "new", "--old", examples / "old", "--set", "components.topic_signature.alpha=0.2"]
    (record,) = run("summarize", *arguments, "--html", "page.html", "--json").records
    page = parsed()
    for link, sentence in zip(page.xpath("//ol//@href"), record["sentences"], strict=True):
        assert sentence["text"].startswith(page.get_element_by_id(link[1:]).text)
    assert "Nobody was hurt in the collision." in [each.text for each in page.find_class("known")]
    assert "free ferry" in [each.text for each in page.find_class("novel")]


@pytest.mark.parametrize("command", ["segment", "summarize", "timeline"])
def test_a_users_text_stays_text_in_a_browser(run, command, tmp_path):
    Path("2024-05-01 <b>.txt").write_text(MARKUP)
    assert run(command, "2024-05-01 <b>.txt", "--html", "page.html").status == 0
    assert MARKUP in parsed().text_content()
    if not (browser := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"
    flags += " --no-sandbox" * (os.geteuid() == 0)
    call = [
        browser,
        *flags.split(),
        f"--user-data-dir={tmp_path / 'profile'}",
        "--dump-dom",
        (tmp_path / "page.html").as_uri(),
    ]
    shown = html.fromstring(subprocess.run(call, capture_output=True, text=True, timeout=60).stdout)
    assert MARKUP in shown.text_content()
    assert re.fullmatch("Topics|What is new|Timeline", shown.findtext(".//title"))


def test_jupyter_shows_the_same_page(pipeline):
    page = spacy_topicseg.render(pipeline("en")(MARKUP), "topics")
    assert html.fromstring(page._repr_html_()).get("srcdoc").endswith(page.html.partition("<head>")[2])
