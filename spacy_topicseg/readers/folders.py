"""The files that a path stands for."""

import os
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from .formats import FORMAT_OF, UNSUPPORTED
from .source import suffix_of

STDIN = "-"
_MAX_KINDS = 8


def files_of(
    path: str | Path, on_skip: Callable[[str], None] | None = None, but: Path | None = None
) -> list[str]:
    """Return a file itself, or the documents under a folder: no hidden file, picture, script or the like.

    A folder that cannot be listed stands for itself, so that reading it fails and tells why.
    """
    if path == STDIN or not os.path.isdir(path):  # noqa: PTH112  # Path's would raise.
        return [str(path)]
    files: list[str] = []  # Paths would take five times as long.
    others, seen, own_name, folders = Counter[str](), set[str](), but and but.name, [str(path)]
    while folders:
        folder = folders.pop()
        if (real := os.path.realpath(folder)) in seen:  # A link has led back.
            continue
        seen.add(real)
        try:
            with os.scandir(folder) as listing:
                entries = [each for each in listing if not each.name.startswith((".", "~$"))]
        except OSError:
            files.append(str(Path(folder)))
            continue
        prefix, inner = str(Path(folder, "_"))[:-1], []
        for entry in entries:
            file, suffix = prefix + entry.name, suffix_of(entry.name)
            is_document = suffix in FORMAT_OF or suffix in UNSUPPORTED or not suffix.strip(".0123456789")
            is_broken = entry.is_symlink() and not os.path.exists(file)  # noqa: PTH110
            if not is_broken and entry.is_dir():
                inner.append(file)
            elif entry.name == own_name and os.path.realpath(file) == os.path.realpath(but or ""):
                continue
            elif is_document and (is_broken or entry.is_file()):
                files.append(file)
            else:
                others[suffix or "special"] += 1
        folders += sorted(inner, reverse=True)
    if others and on_skip:
        kinds = ", ".join(f"{count} {suffix}" for suffix, count in others.most_common(_MAX_KINDS))
        on_skip(f"{path}: files of other kinds were not read: {kinds}{', …' * (len(others) > _MAX_KINDS)}")
    return sorted(files, key=lambda file: file.replace(os.sep, "\0"))  # By each part of the path in turn.
