"""The command group, and the one place where errors become messages and exit statuses."""

import gc
import io
import os
import sys
from collections.abc import Sequence

import click
from confection import ConfigValidationError

from ..errors import TopicsegError
from ..workflows.pipelines import clear_shared
from .compare import compare
from .digest import digest
from .evaluate import evaluate
from .fit import fit
from .outline import outline
from .segment import segment
from .terminal import complain
from .timeline import timeline
from .update import signature, summarize

_INTERRUPTED, _PIPE_CLOSED = 130, 141


@click.group(
    commands=[summarize, compare, digest, timeline, outline, segment, signature, evaluate, fit],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="spacy-topicseg")
def topicseg() -> None:
    """Find where the topic changes, and what is new since you last read."""


def main(arguments: Sequence[str] | None = None) -> None:
    if arguments is None:
        gc.freeze()  # The collector would walk all of spaCy's modules while we load, and again at exit.
    if sys.stderr is None:  # `print` would send messages to standard output instead.
        sys.stderr = io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.exit(_run(list(sys.argv[1:] if arguments is None else arguments)))


def _run(arguments: list[str]) -> int:
    try:
        if sys.stdout is None:
            raise TopicsegError("standard output is closed")
        with topicseg.make_context("topicseg", arguments or ["--help"], obj=tuple(arguments)) as context:
            status = topicseg.invoke(context)
        sys.stdout.flush()
        return status or 0
    except click.exceptions.Exit as request:
        return request.exit_code
    except click.ClickException as error:
        complain(error.format_message())
        return error.exit_code
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return _PIPE_CLOSED
    except (TopicsegError, ConfigValidationError, OSError) as error:
        complain(error)
        return 1
    finally:
        clear_shared()
        _finish_output()


def _finish_output() -> None:
    """Python flushes standard output once more as it exits, and would print a second failure."""
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
