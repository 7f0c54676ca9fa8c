"""Results and the old collection survive saving, other processes and other threads."""

import io
import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin

import spacy_topicseg
from spacy_topicseg import InputError

RESULTS = """lambda doc: [
    [[t.text, t._.topic_keywords, t._.topic_confidence] for t in doc.spans["topics"]],
    [p.text for p in doc.spans["paragraphs"]], doc._.topic_signature, doc._.novelty, doc._.novel_phrases,
    [s._.novelty for s in doc.sents], [s.text for s in doc._.summary_sents], doc._.summary_text, doc._.summary_info,
]"""
results = eval(RESULTS)


def in_new_process(folder, program):
    (folder / "program.py").write_text(program, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "program.py"], cwd=folder, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module", params=["zh", "en"])
def reader(request, story):
    """A pipeline that has read the old articles, the new ones, and their results."""
    nlp = spacy_topicseg.load(request.param, config={"components.topic_signature.alpha": 0.3})
    nlp.get_pipe("topic_signature").add_old(story(request.param, "old"))
    texts = story(request.param, "new")
    expected = [results(nlp(text)) for text in texts]
    assert expected[0][3] > 0
    return nlp, texts, expected


def test_bytes_disk_and_pickle(reader, tmp_path):
    nlp, texts, expected = reader
    nlp.to_disk(tmp_path)
    from_bytes = spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())
    for copy in (spacy.load(tmp_path), from_bytes, pickle.loads(pickle.dumps(nlp))):
        assert [results(doc) for doc in copy.pipe(texts)] == expected


def test_fork_spawn_and_a_default_docbin_in_a_fresh_process(reader, tmp_path):
    nlp, texts, expected = reader
    nlp.to_disk(tmp_path / "model")
    DocBin(docs=nlp.pipe(texts)).to_disk(tmp_path / "docs.spacy")
    program = f"""
import json, multiprocessing, spacy
if __name__ == "__main__":
    results = {RESULTS}
    stored = list(spacy.tokens.DocBin().from_disk("docs.spacy").get_docs(spacy.blank("en").vocab))
    runs, nlp = [list(map(results, stored))], spacy.load("model")
    nlp(stored[0].text)
    for method in {{"fork", "spawn"}} & set(multiprocessing.get_all_start_methods()):
        multiprocessing.set_start_method(method, force=True)
        runs.append(list(map(results, nlp.pipe([doc.text for doc in stored], n_process=2, batch_size=1))))
    print(json.dumps(runs))
"""
    runs = in_new_process(tmp_path, program)
    assert len(runs) > 1
    assert all(run == expected for run in runs)


def test_threads_see_only_their_own_old_collection(pipeline, story):
    nlp, new = pipeline("en"), story("en", "new")
    olds = [[], new[:1], new[1:], new] * 10

    def summary(old):
        return spacy_topicseg.summarize(nlp, new, old=old)._.summary_text

    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(summary, olds))
    assert found == [summary(old) for old in olds[:4]] * 10
    assert len(set(found)) == 4


def test_damaged_and_newer_files_are_refused(reader):
    signature = reader[0].get_pipe("topic_signature")
    data, newer = signature.to_bytes(), io.BytesIO()
    np.savez(newer, version=99)
    flipped = data[:900] + bytes([data[900] ^ 1]) + data[901:]
    for bad, cause in ((data[:-30], "damaged"), (flipped, "damaged"), (newer.getvalue(), "newer")):
        with pytest.raises(InputError, match=cause):
            signature.from_bytes(bad)
    assert signature.old.n_documents == 2


def test_a_stored_doc_is_summarized_against_its_old_collection(reader):
    nlp, texts, expected = reader
    (doc,) = DocBin(docs=[nlp(texts[0], disable=["ilp_update_summarizer"])]).get_docs(nlp.vocab)
    assert results(nlp.get_pipe("ilp_update_summarizer")(doc)) == expected[0]


def test_a_member_of_a_scored_collection_is_not_summarized_without_its_old_counts(reader):
    nlp, texts, _ = reader
    (doc,) = nlp.get_pipe("topic_signature").annotate_collection(texts[:1]).get_docs(nlp.vocab)
    with pytest.raises(InputError, match="run topic_signature"):
        nlp.get_pipe("ilp_update_summarizer")(doc)


def test_a_refitted_segmenter_learns_a_cue_and_is_saved(tmp_path, subjects):
    nlp = spacy_topicseg.load("en", config={"components.paragraph_segmenter.granularity": "section"})
    pool = [paragraph for subject in subjects("en") for paragraph in subject]

    def minutes(seed):
        rng = np.random.default_rng(seed)
        return [[f"Next item. {rng.choice(pool)}", *rng.choice(pool, rng.integers(1, 5))] for _ in range(4)]

    wanted = ["\n\n".join(section) for section in minutes(99)]
    doc = nlp("\n\n".join(wanted))
    assert [topic.text for topic in doc.spans["topics"]] != wanted
    nlp.get_pipe("paragraph_segmenter").fit(minutes(seed) for seed in range(30))
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)(doc.text)
    assert [topic.text for topic in doc.spans["topics"]] == wanted
