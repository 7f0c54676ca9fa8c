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
    others, seen, own_name = Counter[str](), set[str](), but and but.name
    walk = os.walk(path, onerror=lambda error: files.append(str(Path(error.filename))), followlinks=True)
    for folder, folders, names in walk:
        if (real := os.path.realpath(folder)) in seen:  # A link has led back.
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "~$")))
        prefix = str(Path(folder, "_"))[:-1]
        for name in (name for name in names if not name.startswith((".", "~$"))):
            file, suffix = prefix + name, suffix_of(name)
            if name == own_name and os.path.realpath(file) == os.path.realpath(but or ""):
                continue
            is_document = suffix in FORMAT_OF or suffix in UNSUPPORTED or not suffix.strip(".0123456789")
            if is_document and (os.path.isfile(file) or not os.path.exists(file)):  # noqa: PTH110, PTH113
                files.append(file)
            else:
                others[suffix or "special"] += 1
    if others and on_skip:
        kinds = ", ".join(f"{count} {suffix}" for suffix, count in others.most_common(_MAX_KINDS))
        on_skip(f"{path}: files of other kinds were not read: {kinds}{', …' * (len(others) > _MAX_KINDS)}")
    return sorted(files, key=lambda file: file.split(os.sep))  # noqa: PTH206
