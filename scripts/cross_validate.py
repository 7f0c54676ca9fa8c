"""Score novelty, summaries and stories on text that the fits never saw: python scripts/cross_validate.py DATA

Each fifth of the stories is read with models fitted on the other four. Timeline17 has five events, so there
it leaves one event out. Then each kind of text is read with models that saw none of its labels.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from amendment_examples import amendment_tasks
from corpora import N_PARTS, records
from inboxes import fit_link, inboxes_of
from labelled import labelled_tasks, succession_tasks
from news import FITTED_PARTS, LANGUAGES, layout_of, part_of_story, pipeline, story_of
from news_models import NewsModels, Without
from outcome_examples import outcome_tasks, outcome_updates
from scipy.stats import mannwhitneyu
from spacy.language import Language
from summary_tasks import tasks_of

import spacy_topicseg
from spacy_topicseg.evaluation.stories import b_cubed
from spacy_topicseg.stories.profiles import Profiles
from spacy_topicseg.summarization.candidates.junk import JunkFilter
from spacy_topicseg.summarization.salience.developments import MAY_BE_PARALLEL
from spacy_topicseg.summarization.salience.method import Salience
from spacy_topicseg.workflows.scoring import summary_scores

_KINDS = [
    ["timeline17"],
    ["multi-news", "ecb", "basil"],
    ["dtels"],
    ["meetings", "papers", "reports"],
]
_SHOWN = ("ROUGE-2 R", "told", "main", "waste", "junk", "known", "off_topic", "repeated", "unclear")


def verdicts(nlp: Language, task: dict[str, Any]) -> list[tuple[float, bool, bool, bool]]:
    """Return each sound sentence's novelty, and whether it is labelled known, a development, and withheld."""
    doc, rows = spacy_topicseg.summarize(nlp, task["new"], old=task["old"]), []
    for place in (each for each in task["sentences"] if each not in task["junk"] + task["off_topic"]):
        middle = doc.spans["documents"][place[0]].start_char + (place[1] + place[2]) // 2
        span = doc.char_span(middle - 1, middle + 1, alignment_mode="expand")[0].sent
        is_development = any(place in each["places"] for each in task["developments"])
        rows.append(
            (span._.novelty, place in task["known"], is_development, span._.novelty_status == "known")
        )
    return rows


def overtaken_shown(nlp: Language, task: dict[str, Any]) -> list[list[bool]]:
    """Tell for each overtaken sentence, and the one that overtakes it, whether the summary has it."""
    summary = spacy_topicseg.summarize(
        nlp, task["new"], old=task["old"], budget=task["budget"]
    )._.summary_text
    texts = [task["new"][index]["text"][start:end] for index, start, end in task["sentences"]]
    return [[texts[number] in summary for number in pair] for pair in task["overtaken"]]


def _print_means(scores: dict[str, list[dict[str, float]]]) -> None:
    for name, rows in scores.items():
        means = (f"{key} {100 * np.mean([row[key] for row in rows]):.1f}" for key in _SHOWN if key in rows[0])
        print(f"{name:28}", *means, flush=True)


def _summarizing(task: dict[str, Any], method: Salience, junk_filter: JunkFilter) -> Language:
    nlp = pipeline(task["lang"])
    summarizer = nlp.get_pipe("ilp_update_summarizer")
    summarizer.method, summarizer.filter = method, junk_filter
    return nlp


def score_kinds(folder: Path, models: NewsModels) -> None:
    """The models that learn from references and from revisions, and the seams, leave out only the story."""
    for kinds in _KINDS:
        tasks = [each for each in labelled_tasks(folder) if each["kind"] in kinds]
        fold, scores = Without(N_PARTS, frozenset(each["story"] for each in tasks)), defaultdict(list)
        novelty, junk_filter, reading = (
            models.fit_novelty(fold),
            models.fit_filter(fold),
            models.fit_reading(fold),
        )
        for task in tasks:
            part, name = part_of_story(task["story"]), f"{task['lang']} {'+'.join(kinds)}"
            method, own = models.methods[part], models.novelty[part]
            with models.in_use(part):
                scores[name].append(summary_scores(_summarizing(task, method, models.filters[part]), task))
            with models.in_use(part, replace(novelty, reviser=own.reviser)):
                nlp = _summarizing(task, replace(method, reading=reading), junk_filter)
                scores[f"{name}, left out"].append(summary_scores(nlp, task))
        _print_means(scores)


def score_news(folder: Path, models: NewsModels) -> None:
    tasks = [
        (each["set"], part_of_story(each["story"]), each)
        for each in (*labelled_tasks(folder), *succession_tasks(), *outcome_tasks())
    ]
    scores, judged, stale = defaultdict(list), defaultdict(list), defaultdict(list)
    for name, part, task in [*tasks, *tasks_of(folder)]:
        nlp = _summarizing(task, models.methods[part], models.filters[part])
        with models.in_use(part):
            scores[name].append(summary_scores(nlp, task))
            stale[name] += overtaken_shown(nlp, task) if task.get("overtaken") else []
            judged[task["lang"]] += verdicts(nlp, task) if name.endswith("reading") else []
    _print_means(scores)
    for name, rows in ((name, rows) for name, rows in stale.items() if rows):
        print(
            f"{name}: overtaken sentences shown, and those that overtake",
            (100 * np.mean(rows, axis=0)).round(1),
        )
    for lang, rows in judged.items():
        novelty, is_known, is_development, is_withheld = (np.array(column) for column in zip(*rows))
        auc = (
            mannwhitneyu(novelty[~is_known], novelty[is_known]).statistic / is_known.sum() / (~is_known).sum()
        )
        steps = np.digitize(novelty, np.arange(0.1, 1, 0.1))
        error = np.abs(np.bincount(steps, novelty - ~is_known)).sum() / len(novelty)
        lost = is_withheld[is_development].mean()
        print(f"{lang}-novelty AUC {100 * auc:.1f} lost {100 * lost:.2f} calibration error {100 * error:.1f}")


def score_outcomes(models: NewsModels) -> None:
    for lang in LANGUAGES:
        rows = []
        for each in (each for each in outcome_updates(lang) if len(each.old) == 1):
            with models.in_use(part_of_story(each.story)):
                doc = spacy_topicseg.summarize(pipeline(lang), each.new, old=each.old)
            rows.append((next(doc.sents)._.novelty > 0.5, each.is_new[0]))
        is_told, is_new = np.transpose(rows)
        told, retold = (100 * is_told[own].mean() for own in (is_new, ~is_new))
        print(f"{lang}-outcomes rated new {told:.1f}, and rewordings {retold:.1f}")


def score_amendments(models: NewsModels) -> None:
    for lang in LANGUAGES:
        rows = []
        for task in amendment_tasks(lang):
            part = part_of_story(task["story"])
            nlp = _summarizing(task, models.methods[part], models.filters[part])
            with models.in_use(part):
                doc = spacy_topicseg.summarize(nlp, task["new"], old=task["old"], budget=task["budget"])
            for place in task["edited"]:
                span = doc.char_span(*place[1:], alignment_mode="expand")
                rows.append(
                    (place not in task["known"], span._.novelty > 0.5, span.text in doc._.summary_text)
                )
        is_real, *columns = np.transpose(rows)
        for name, own in (("changes", is_real), ("mere rewordings", ~is_real)):
            rated, shown = (100 * column[own].mean() for column in columns)
            print(f"{lang}-amendments: of {name}, {rated:.1f} are rated new and {shown:.1f} are shown")


def score_seams(models: NewsModels) -> None:
    for kind in (*LANGUAGES, "clean"):
        own = [each for each in models.seamed if each.kind == kind]
        found = np.concatenate([each.fronts_found(models.seams[part_of_story(each.story)]) for each in own])
        fronts = np.concatenate([each.fronts for each in own])
        right, wrong = ((found == fronts) & (fronts > 0)).sum(), ((found > fronts) & (fronts >= 0)).sum()
        print(f"{kind}: {right} of {(fronts > 0).sum()} fronts cut off; {wrong} wrong cuts in {len(fronts)}")


def score_parallels(models: NewsModels) -> None:
    for kind in sorted({each.kind for each in models.likes}):
        own = [each for each in models.likes if each.kind == kind]
        odds = [
            models.parallels[part_of_story(each.story)](each.layout, each.first, each.second) for each in own
        ]
        is_kept, is_parallel = (
            np.concatenate(odds) > MAY_BE_PARALLEL,
            np.concatenate([each.is_parallel for each in own]),
        )
        for name, rows in (("two subjects", is_parallel), ("one subject", ~is_parallel)):
            print(f"{kind}, {name}: both of {is_kept[rows].sum()} in {rows.sum()} pairs are kept")


def score_stories(folder: Path) -> None:
    """An inbox mixes all parts, so each document is scored by the link that never saw its story."""
    inboxes = list(inboxes_of(folder))
    links = [fit_link(inboxes, parts) for parts in FITTED_PARTS[:N_PARTS]]
    for lang in LANGUAGES:
        scores = []
        for documents in (each["documents"] for each in records(folder, f"{lang}-inbox")):
            profiles = Profiles.of(layout_of(lang, [each["text"] for each in documents]))
            groups = np.array([link.stories(link.vectors(profiles)) for link in links])
            parts = [part_of_story(story_of(each["story"])) for each in documents]
            scores.append(
                b_cubed(
                    groups[parts], np.unique([each["story"] for each in documents], return_inverse=True)[1]
                )
            )
        print(f"{lang}-inbox F {100 * np.mean(scores):.1f}")
    for kind in sorted({each.kind for each in inboxes}):
        scores = [each.score(links[each.part]) for each in inboxes if each.kind == kind]
        print(f"{kind}, drawn within a part: F {100 * np.mean(scores):.1f}")


def score_coverage(folder: Path) -> None:
    """Print the share of an inbox's stories that one summary draws on, with the shipped models."""
    for lang, budget in (("en", 45), ("zh", 90)):
        nlp, shares = spacy_topicseg.load(lang), []
        for documents in (each["documents"] for each in records(folder, f"{lang}-inbox")):
            stories = [each["story"] for each in documents]
            doc = spacy_topicseg.summarize(
                nlp, [each["text"] for each in documents], budget=budget * len(set(stories))
            )
            shares.append(
                len({stories[each["document"]] for each in doc._.summary_info["sentences"]})
                / len(set(stories))
            )
        print(f"{lang}-inbox stories in a summary {100 * np.mean(shares):.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data
    score_stories(folder)
    score_coverage(folder)
    models = NewsModels(folder)
    score_seams(models)
    score_parallels(models)
    score_outcomes(models)
    score_amendments(models)
    score_news(folder, models)
    score_kinds(folder, models)


if __name__ == "__main__":
    main()
