"""The stored form of counts and weights: NumPy's zip of plain arrays. It has checksums, and no pickle."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from ..errors import InputError
from .arrays import Array

SHIPPED = Path(__file__).parent.parent / "data"
_DAMAGE = (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, NotImplementedError, RuntimeError)


def pack(version: int, arrays: Mapping[str, Array], *, compress: bool = False) -> bytes:
    buffer = io.BytesIO()
    save = np.savez_compressed if compress else np.savez
    save(buffer, allow_pickle=False, version=version, **arrays)
    return buffer.getvalue()


def unpack(data: bytes, what: str, version: int, required: Iterable[str]) -> dict[str, Array]:
    """Return the arrays that `pack` was given, in any version up to this one. `what` names the data."""
    try:
        with np.lib.npyio.NpzFile(io.BytesIO(data)) as archive:
            arrays = dict(archive)
        found = int(arrays.pop("version"))
    except _DAMAGE as error:
        raise InputError(f"{what} is damaged ({error})") from None
    if found > version:
        raise InputError(f"{what} has format {found}: it needs a newer spacy-topicseg")
    if missing := [name for name in required if name not in arrays]:
        raise InputError(f"{what} is of another kind: it has no {missing[0]!r}")
    return arrays


def unpack_one(path: Path, name: str) -> Array | None:
    """Return one array of a file without reading the rest; None if it is missing or damaged."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as archive:
            return archive[name]
    except _DAMAGE:
        return None


def sections(groups: Mapping[str, Mapping[str, Array]]) -> dict[str, Array]:
    """Flatten groups of arrays, for `pack`."""
    return {f"{name}.{key}": value for name, group in groups.items() for key, value in group.items()}


def section(arrays: Mapping[str, Array], name: str) -> dict[str, Array]:
    return {
        key.removeprefix(f"{name}."): value for key, value in arrays.items() if key.startswith(f"{name}.")
    }
