"""Fit the small networks of `util.network`, with thinc."""

from typing import Any

import numpy as np
from scipy.special import expit
from thinc.api import Linear, Model, Relu, add, chain

from ..util.arrays import Array, Weights
from ..util.threads import one_blas_thread
from .optimize import adam, random_layer

_RATE, _MIN_STEPS = 4e-3, 400


@one_blas_thread()
def fit_network(
    rows: Array,
    labels: Array,
    counts: Array,
    start: Weights | None = None,
    *,
    hidden: int = 24,
    n_networks: int = 3,
    epochs: int = 8,
    noise: float = 0.2,
    decay: float = 0.3,
    batch_size: int = 256,
) -> Weights:
    """Fit `(n, features)` to `(n,)` or `(n, outputs)` labels from 0 to 1, each weighted by its count.

    Several networks are averaged, which varies less from fit to fit; with a `start`, that one goes on.
    Inputs get `noise`, against overfitting.
    """
    rng = np.random.default_rng(0)
    mean, scale = (
        (start["mean"], start["scale"])
        if start
        else (rows.mean(axis=0, dtype=float), rows.std(axis=0, dtype=float).clip(0.02))
    )
    inputs = ((rows - np.float32(mean)) / np.float32(scale)).clip(-6, 6).astype(np.float32, copy=False)
    wanted = labels.reshape(len(rows), -1).astype(np.float32)
    share = (counts.reshape(len(rows), -1) / counts.mean() / batch_size).astype(np.float32)
    n_batches = -(-len(rows) // batch_size)
    epochs, fitted = max(epochs, _MIN_STEPS // n_batches), []
    for _ in range(1 if start else n_networks):
        model = _model(start or _random_weights(rng, rows.shape[1], hidden, wanted))
        optimizer = adam(_RATE, decay, epochs * n_batches)
        batches = [
            each for _ in range(epochs) for each in np.array_split(rng.permutation(len(rows)), n_batches)
        ]
        for batch in batches:
            jitter = rng.random((len(batch), rows.shape[1]), dtype=np.float32) - 0.5
            odds, backprop = model.begin_update(inputs[batch] + 3.5 * noise * jitter)
            backprop((expit(odds) - wanted[batch]) * share[batch])
            model.finish_update(optimizer)
            optimizer.step_schedules()
        fitted.append(_weights(model))
    weights = {name: np.mean([each[name] for each in fitted], axis=0) for name in ("direct", "offset")}
    weights |= {name: np.hstack([each[name] for each in fitted]) for name in ("hidden", "bias")}
    weights["output"] = np.vstack([each["output"] for each in fitted]) / len(fitted)
    if labels.ndim == 1:
        weights |= {name: weights[name][:, 0] for name in ("output", "direct")}
    return {
        name: value.astype(np.float32) for name, value in {**weights, "mean": mean, "scale": scale}.items()
    }


def _random_weights(rng: np.random.Generator, n_inputs: int, hidden: int, wanted: Array) -> Weights:
    rate = wanted.mean(axis=0).clip(0.01, 0.99)
    return {
        "hidden": random_layer(rng, hidden, n_inputs).T,
        "bias": np.zeros(hidden),
        "output": random_layer(rng, len(rate), hidden).T / 4,
        "direct": np.zeros((n_inputs, len(rate))),
        "offset": np.log(rate / (1 - rate)),
    }


def _model(weights: Weights) -> Model:
    """Return `output(relu(hidden(x))) + direct(x)`, with these weights."""
    layers: list[Any] = []
    for make, name, bias in (
        (Relu, "hidden", "bias"),
        (Linear, "output", "offset"),
        (Linear, "direct", None),
    ):
        matrix = np.array(weights[name].reshape(len(weights[name]), -1).T, dtype=np.float32, order="C")
        layers.append(make(*matrix.shape))
        layers[-1].set_param("W", matrix)
        layers[-1].set_param("b", (weights[bias] if bias else np.zeros(len(matrix))).astype(np.float32))
    return add(chain(layers[0], layers[1]), layers[2])


def _weights(model: Model) -> Weights:
    (hidden, output), direct = model.layers[0].layers, model.layers[1]
    matrices = {"hidden": hidden, "output": output, "direct": direct}
    return {
        **{name: np.asarray(layer.get_param("W")).T for name, layer in matrices.items()},
        "bias": np.asarray(hidden.get_param("b")),
        "offset": np.asarray(output.get_param("b") + direct.get_param("b")),
    }
