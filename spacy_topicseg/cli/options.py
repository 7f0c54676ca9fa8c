"""Options that several commands take."""

from pathlib import Path
from typing import Any

import click

from ..segmentation.method import GRANULARITIES

SEGMENTER_METHODS = {"cohesion": "Cohesion.v1", "fuchen": "FuChen.v1"}
SUMMARY_METHODS = {"salience": "Salience.v1", "ilpts": "IlpTs.v1", "mmr": "Mmr.v1"}
FILE = click.Path(dir_okay=False, path_type=Path)

inputs = click.argument("inputs", nargs=-1, required=True)
as_json = click.option("--json", "as_json", is_flag=True, help="Write JSON.")
html = click.option("--html", type=FILE, help="Also write a page that shows the result.")
old = click.option(
    "--old", multiple=True, metavar="PATH", help="What you have already read; may be repeated."
)
granularity = click.option("--granularity", type=click.Choice(GRANULARITIES), help="[default: topic]")


def together(*options: Any) -> Any:
    def apply(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def method_setting(names: dict[str, str], name: str | None) -> dict[str, str] | None:
    return {"@misc": f"spacy_topicseg.{names[name]}" if name in names else name} if name else None


def method(names: dict[str, str]) -> Any:
    return click.option(
        "--method",
        callback=lambda context, option, name: method_setting(names, name),
        help=f"{', '.join(names)} or a registered @misc function.",
    )


summary = together(
    click.option(
        "--budget", type=float, help="A length, or a ratio under 1. [default: 100 words; Chinese, 200]"
    ),
    click.option(
        "--unit", type=click.Choice(["words", "characters", "sentences"]), help="What the budget counts."
    ),
    click.option("--query", help="What to focus on."),
    method(SUMMARY_METHODS),
    click.option("--solver", help="A PuLP solver. [default: HiGHS]"),
    click.option("--time-limit", type=float, help="The solver's seconds. [default: 10]"),
)
workers = together(
    click.option(
        "--jobs",
        type=click.IntRange(1),
        help="The number of processes. [default: 1; a large digest, up to 4]",
    ),
    click.option("--scheduler", metavar="ADDRESS", help="A Dask scheduler, whose workers do the work."),
)
