"""Quality, time and peak memory, beside the peers: python benchmarks/run.py DATA [TABLE ...]

Each figure is taken in a process of its own, on one core. It needs the `benchmarks` extra and en_core_web_sm.
"""

import argparse
import os
import sys
from pathlib import Path

os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", TOKENIZERS_PARALLELISM="false")
sys.path.append(str(Path(__file__).parent.parent / "scripts"))

from files import readers
from growth import digest, old_size, scale
from interfaces import calls, startup, storage
from peers import chunks, group, topics, update

TABLES = {
    table.__name__: table
    for table in (topics, chunks, update, group, digest, calls, storage, readers, startup, old_size, scale)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("tables", nargs="*", help=f"some of {', '.join(TABLES)}; by default, all")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.tables if name not in TABLES]:
        parser.error(f"there is no table {unknown[0]!r}")
    for name in arguments.tables or TABLES:
        for row in TABLES[name](arguments.data):
            print("|", " | ".join(row), "|", flush=True)
        print()


if __name__ == "__main__":
    main()
