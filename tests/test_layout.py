"""The folders are the layers. docs/architecture.md lists them in this order."""

import ast
import re
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import spacy_topicseg

PACKAGE = Path(spacy_topicseg.__file__).parent
LAYERS = """errors util lang text novelty stories segmentation summarization evaluation training doc readers report
components workflows adapters cli registry api bags __init__ __main__""".split()
ALGORITHMS = ("novelty", "stories", "segmentation", "summarization", "evaluation", "training")
MODULES = {".".join(path.relative_to(PACKAGE).with_suffix("").parts): path for path in PACKAGE.rglob("*.py")}


def imported(module):
    """Yield every module that one imports, inside functions too; ours without the package's name."""
    package = ".".join(["spacy_topicseg", *module.split(".")[:-1]])
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.removeprefix("spacy_topicseg.") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            own = base.removeprefix("spacy_topicseg")
            for alias in node.names:
                options = (f"{own}.{alias.name}", f"{own}.{alias.name}.__init__", own, f"{own}.__init__")
                yield next((each[1:] for each in options if own != base and each[1:] in MODULES), base)


def layer(module):
    return module.split(".")[0]


@pytest.mark.parametrize("module", sorted(MODULES))
def test_a_layer_imports_only_those_before_it(module):
    allowed = LAYERS[: LAYERS.index(layer(module)) + 1]
    for other in imported(module):
        assert other not in MODULES or layer(other) in allowed, other
        assert layer(other) != "spacy" or layer(module) not in ALGORITHMS, other


def test_there_is_no_cycle():
    order = TopologicalSorter({module: set(imported(module)) & set(MODULES) for module in MODULES})
    assert set(order.static_order()) == set(MODULES)


def test_few_files_stand_at_the_top():
    assert len([path for path in PACKAGE.iterdir() if path.is_file()]) <= 7


def test_the_manual_lists_the_layers_in_order(root):
    listed = re.findall(r"^\| `(\w+)/` \|", (root / "docs/architecture.md").read_text(encoding="utf-8"), re.M)
    assert listed == [name for name in LAYERS if (PACKAGE / name).is_dir()]


def test_the_clones_configs_are_plain_copies_of_the_packages(root):
    """A link would be a one-line text file in a clone on Windows."""
    ours, packaged = (
        {p.name: p.read_bytes() for p in (folder / "configs").iterdir()} for folder in (root, PACKAGE)
    )
    assert ours == packaged
    assert not any(path.is_symlink() for path in [root / "configs", *(root / "configs").iterdir()])
