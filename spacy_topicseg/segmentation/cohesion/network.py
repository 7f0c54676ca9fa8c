"""The network that scores each unit in each state: dilated convolutions over a document's units."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from thinc.api import Dropout, Linear, Model, NumpyOps, Relu, add, chain, concatenate, residual, with_array

from ...util.arrays import Array, Weights, run_sizes
from . import layers
from .features import N_STATES, Features
from .layers import Inputs
from .windows import Windows
from .wording import Vocabulary

_BLOCK = 32
"""A block has this many units for each that the network sees past its edge. Small ones stay in the cache."""


@dataclass(frozen=True, eq=False)
class Network:
    parameters: Weights
    """Each under its layer's name and its own, such as `first.W`."""
    mean: Array
    scale: Array
    """`(features,)`: what standardizes the units' features."""
    dilations: Array
    """`(blocks,)`"""
    vocabulary: Vocabulary | None = None
    """A network that has one reads the wider context too, and rates Pk's windows."""

    def to_arrays(self) -> Weights:
        own = {"mean": self.mean, "scale": self.scale, "dilations": self.dilations}
        halves = {name: value.astype(np.float16) for name, value in self.parameters.items()}
        is_exact = all(np.array_equal(halves[name], value) for name, value in self.parameters.items())
        return (
            (halves if is_exact else self.parameters)
            | own
            | ({} if self.vocabulary is None else self.vocabulary._asdict())
        )

    @classmethod
    def from_arrays(cls, arrays: Weights) -> "Network":
        parameters = {name: value for name, value in arrays.items() if "." in name}
        if not parameters:
            return cls(_from_format_2(arrays), arrays["mean"], arrays["scale"], np.array([1]))
        vocabulary = (
            Vocabulary(*(arrays[name] for name in Vocabulary._fields)) if "common" in arrays else None
        )
        return cls(parameters, arrays["mean"], arrays["scale"], arrays["dilations"], vocabulary)

    def model(self, dtype: type = np.float32) -> Model[Inputs, Array]:
        """Return a new thinc model. Its output is `(units, N_STATES + 1)`.

        The last column is the log-odds of a boundary in the Pk window that is centred on the unit's gap.
        """
        refs: dict[str, Model] = {}

        def named(name: str, layer: Model) -> Model:
            refs[name] = layer
            for key in layer.param_names:
                layer.set_param(key, self.parameters[f"{name}.{key}"].astype(dtype))
            return layer

        def block(index: int, dilation: int) -> Model:
            dense = chain(named(f"block{index}", Relu()), named(f"mix{index}", Linear()))
            return residual(chain(Dropout(), layers.neighbours(dilation), with_array(dense)))

        def of_units(name: str) -> Model:
            return chain(layers.field("units"), named(name, Linear()))

        blocks = [block(*each) for each in enumerate(self.dilations.tolist())]
        encode = layers.with_units(chain(layers.neighbours(1), with_array(named("first", Relu())), *blocks))
        in_states = add(
            chain(layers.field("cells"), named("cell", Linear())),
            chain(of_units("context"), named("state", layers.in_each_state())),
        )
        score = chain(in_states, layers.rectify(), named("output", Linear()), layers.in_rows_of(N_STATES))
        embed = [] if self.vocabulary is None else [named("words", layers.embed_words())]
        model = chain(*embed, encode, concatenate(add(of_units("direct"), score), of_units("window")))
        ops = NumpyOps(use_blis=False)  # NumPy's BLAS is faster, and has double precision.
        for node in model.walk():
            node.ops = ops
        for name, layer in refs.items():
            model.set_ref(name, layer)
        return model

    def with_parameters_of(self, model: Model) -> "Network":
        names = (name.split(".") for name in self.parameters)
        return replace(self, parameters={f"{a}.{b}": model.get_ref(a).get_param(b).copy() for a, b in names})

    def inputs(self, features: Features, lengths: Array, dtype: type = np.float32) -> Inputs:
        units = np.subtract(features.units[:, : len(self.mean)], self.mean, dtype=dtype, order="C")
        units /= self.scale
        cells: Array = features.cells.astype(dtype, order="C").reshape(-1, features.cells.shape[-1])
        return Inputs(units, cells, features.words, lengths)

    @property
    def _dtype(self) -> type:
        """The last digits of a product depend on how BLAS splits it, and so on the rest of the batch.

        So a small network runs in double precision and drops them. A large one takes each document alone.
        """
        return np.float64 if self.vocabulary is None else np.float32

    @cached_property
    def _model(self) -> Model:
        return self.model(self._dtype)

    def __getstate__(self) -> dict:
        return {name: value for name, value in vars(self).items() if name != "_model"}

    def scores(self, features: Features, windows: Windows) -> Array:
        """Return the model's output for documents in a row. Long ones go a block at a time."""
        margin, parts = 1 + int(self.dilations.sum()), []
        size, starts = (
            _BLOCK * margin,
            [0] if self._dtype is np.float64 else (windows.behind == 0).nonzero()[0],
        )
        for start, stop in pairwise([*starts, len(features.units)]):
            for first in range(start, stop, size):
                rows = slice(max(start, first - margin), min(stop, first + size + margin))
                opens = windows.behind[rows] == 0
                opens[0] = True
                words = None if features.words is None else features.words[rows]
                block = Features(features.units[rows], features.cells[rows], words)
                inputs = self.inputs(block, run_sizes(opens.nonzero()[0], len(opens)), self._dtype)
                parts.append(self._model.predict(inputs)[first - rows.start :][:size])
        return np.concatenate(parts, dtype=np.float32)


def _from_format_2(arrays: Weights) -> Weights:
    """Stored formats 1 and 2 hold this network with one block, and without what is 0 or the identity here."""
    width = len(arrays["opening"])
    matrices = {name: arrays[name].T for name in ("first", "cell", "context")} | {
        "block0": arrays["second"].T,
        "mix0": np.eye(width),
        "output": arrays["output"][None],
        "direct": np.outer(np.arange(N_STATES) == 0, arrays["opening"]),
        "window": np.zeros((1, width)),
    }
    biases = {f"{name}.b": np.zeros(len(matrix)) for name, matrix in matrices.items()}
    parameters = {f"{name}.W": matrix for name, matrix in matrices.items()} | biases
    return {
        name: np.array(value, np.float32, order="C")
        for name, value in (parameters | {"state.b": arrays["state"]}).items()
    }
