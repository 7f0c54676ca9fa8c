"""The thinc layers that thinc lacks."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from thinc.api import Model
from thinc.types import Ragged

from ...util.arrays import Array


class Inputs(NamedTuple):
    """Documents laid end to end. The gradient of the whole is that of `units`; the rest take none."""

    units: Array
    """`(units, features)`"""
    cells: Array
    """`(units * states, features)`"""
    words: csr_array | None
    """`(units, columns)`"""
    lengths: Array
    """`(documents,)`"""


def field(name: str) -> Model[Inputs, Any]:
    return Model(name, _field)


def _field(model: Model, inputs: Inputs, is_train: bool) -> tuple[Array, Callable]:
    return getattr(inputs, model.name), lambda gradient: gradient if model.name == "units" else 0


def with_units(layer: Model[Ragged, Ragged]) -> Model[Inputs, Inputs]:
    return Model("with_units", _with_units, layers=[layer])


def _with_units(model: Model, inputs: Any, is_train: bool) -> tuple[Inputs, Callable]:
    result, backprop = model.layers[0](Ragged(inputs.units, inputs.lengths), is_train)
    return inputs._replace(
        units=result.data
    ), lambda gradient: backprop(Ragged(gradient, inputs.lengths)).data


def embed_words() -> Model[Inputs, Inputs]:
    """Append the weighted sum of its words' vectors to each unit."""
    return Model("embed_words", _embed_words, params={"E": None})


def _embed_words(model: Model, inputs: Any, is_train: bool) -> tuple[Inputs, Callable]:
    def backprop(gradient: Array) -> None:
        model.inc_grad("E", inputs.words.T @ gradient[:, inputs.units.shape[1] :])

    return inputs._replace(units=np.hstack([inputs.units, inputs.words @ model.get_param("E")])), backprop


def in_each_state() -> Model:
    """Repeat each row once for each state, with that state's bias."""
    return Model("in_each_state", _in_each_state, params={"b": None})


def _in_each_state(model: Model, rows: Array, is_train: bool) -> tuple[Array, Callable]:
    bias = model.get_param("b")

    def backprop(gradient: Any) -> Array:
        model.inc_grad("b", gradient.reshape(-1, *bias.shape).sum(axis=0))
        return gradient.reshape(-1, *bias.shape).sum(axis=1)

    return (rows[:, None] + bias).reshape(-1, rows.shape[1]), backprop


def rectify() -> Model:
    return Model("rectify", _rectify)


def _rectify(model: Model, rows: Array, is_train: bool) -> tuple[Array, Callable]:
    return np.maximum(rows, 0), lambda gradient: gradient * (rows > 0)


def in_rows_of(width: int) -> Model:
    return Model("in_rows_of", _in_rows_of, attrs={"width": width})


def _in_rows_of(model: Model, rows: Array, is_train: bool) -> tuple[Array, Callable]:
    return rows.reshape(-1, model.attrs["width"]), lambda gradient: gradient.reshape(rows.shape)


def neighbours(dilation: int) -> Model[Ragged, Ragged]:
    """Put each row between those so many steps before and after it. Past a sequence's edge they are 0."""
    return Model("neighbours", _neighbours, attrs={"dilation": dilation})


def _neighbours(model: Model, sequences: Any, is_train: bool) -> tuple[Ragged, Callable]:
    step, (n, width) = model.attrs["dilation"], sequences.data.shape
    rows = np.zeros((n, 3, width), sequences.data.dtype)
    rows[step:, 0], rows[:, 1], rows[:-step, 2] = (
        sequences.data[:-step],
        sequences.data,
        sequences.data[step:],
    )
    apart = None
    if len(sequences.lengths) > 1:
        owner = np.arange(len(sequences.lengths)).repeat(sequences.lengths)
        apart = (owner[step:] != owner[:-step]).nonzero()[0]
        rows[apart + step, 0] = rows[apart, 2] = 0

    def backprop(gradient: Any) -> Ragged:
        before, own, after = gradient.data.reshape(n, 3, width).transpose(1, 0, 2)
        if apart is not None:
            before[apart + step] = after[apart] = 0
        total = own.copy()
        total[:-step] += before[step:]
        total[step:] += after[:-step]
        return Ragged(total, sequences.lengths)

    return Ragged(rows.reshape(n, -1), sequences.lengths), backprop
