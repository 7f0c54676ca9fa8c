"""Fit the boundary network: a conditional random field over each unit's state."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import vstack
from scipy.special import expit
from thinc.api import Optimizer, set_dropout_rate

from ..segmentation.cohesion.chain import state_probabilities
from ..segmentation.cohesion.decode import pk_width
from ..segmentation.cohesion.features import N_STATES, Features
from ..segmentation.cohesion.network import Network
from ..segmentation.cohesion.windows import Windows
from ..segmentation.cohesion.wording import Vocabulary, n_columns
from ..util.arrays import Array
from .optimize import adam, random_layer

_STATE_WIDTH, _WORD_WIDTH = 16, 32
_BATCH_UNITS = 1500
_WINDOW_WEIGHT, _USUAL_SEGMENTS = 2, 5


class Example(NamedTuple):
    features: Features
    opens: Array
    """`(units,)`: whether each opens a topic. The first is not marked."""


class Schedule(NamedTuple):
    epochs: int
    rate: float
    decay: float
    noise: float
    """The deviation of what is added to standardized features, against overfitting."""
    word_dropout: float = 0.5
    dropout: float = 0.0
    evenness: float = 0.0
    """From 0, where every segment counts the same, to 1, where every document does, as it does in Pk."""


def new_network(
    examples: Sequence[Example],
    width: int,
    dilations: Sequence[int],
    vocabulary: Vocabulary | None,
    seed: int = 0,
) -> Network:
    """Return a network of random weights, whose inputs are standardized as in the examples."""
    rng, some = np.random.default_rng(seed), examples[:: len(examples) // 2000 + 1]
    units = np.concatenate([each.features.units for each in some], dtype=np.float64)
    n_inputs = units.shape[1] + (0 if vocabulary is None else _WORD_WIDTH)
    shapes = {  # outputs, inputs and gain
        "first": (width, 3 * n_inputs, 1),
        **{f"block{index}": (width, 3 * width, 1) for index in range(len(dilations))},
        **{f"mix{index}": (width, width, 0.3) for index in range(len(dilations))},
        "cell": (_STATE_WIDTH, some[0].features.cells.shape[-1], 2),
        "context": (_STATE_WIDTH, width, 0.5),
        "output": (1, _STATE_WIDTH, 0.5),
        "direct": (N_STATES, width, 0.1),
        "window": (1, width, 0.1),
    }
    parameters = {f"{name}.W": gain * random_layer(rng, *shape) for name, (*shape, gain) in shapes.items()}
    parameters |= {f"{name}.b": np.zeros(shape[0], np.float32) for name, shape in shapes.items()}
    parameters["direct.b"][0] = -2
    parameters["state.b"] = np.zeros((N_STATES, _STATE_WIDTH), np.float32)
    if vocabulary is not None:
        parameters["words.E"] = 0.1 * random_layer(rng, n_columns(vocabulary.common), _WORD_WIDTH)
    mean, deviation = units.mean(axis=0), units.std(axis=0)
    is_constant = deviation == 0
    mean, scale = np.where(is_constant, 0, mean), np.where(is_constant, 1, deviation.clip(0.02))
    return Network(
        parameters, mean.astype(np.float32), scale.astype(np.float32), np.array(dilations), vocabulary
    )


class Trainer:
    """A network as it learns. `fit_network` and `spacy train` both take their steps here."""

    def __init__(self, network: Network, schedule: Schedule) -> None:
        self.start, self.schedule, self.model = network, schedule, network.model()
        self.rng = np.random.default_rng(0)

    @property
    def network(self) -> Network:
        return self.start.with_parameters_of(self.model)

    def update(self, batch: Sequence[Example], optimizer: Optimizer | None = None) -> float:
        """Add the batch's gradient to the model's, step if there is an optimizer, and return the loss."""
        units, cells, words = zip(*(each.features for each in batch))
        joined = Features(np.concatenate(units), np.concatenate(cells))
        inputs = self.start.inputs(joined, np.array([len(each) for each in units]))
        jitter = self.rng.random(inputs.units.shape, dtype=np.float32) - 0.5
        inputs.units[:] += 12**0.5 * self.schedule.noise * jitter
        if words[0] is not None:
            stacked, kept = vstack(words, format="csr"), np.float32(1 - self.schedule.word_dropout)
            stacked.data *= (self.rng.random(stacked.nnz, dtype=np.float32) < kept) / kept
            inputs = inputs._replace(words=stacked)
        set_dropout_rate(self.model, self.schedule.dropout)
        scores, backprop = self.model.begin_update(inputs)
        loss, gradient = get_loss(scores, [each.opens for each in batch], rates_windows=words[0] is not None)
        n_segments = np.array([1 + each.opens.sum() for each in batch], np.float32)
        weights = (_USUAL_SEGMENTS / n_segments) ** self.schedule.evenness
        backprop(gradient * weights.repeat(inputs.lengths)[:, None])
        if optimizer:
            self.model.finish_update(optimizer)
        return loss


def get_loss(scores: Array, truths: Sequence[Array], *, rates_windows: bool) -> tuple[float, Array]:
    """Return the squared error of the boundaries' probabilities, and the gradient of the cross-entropy."""
    opens, is_first = np.concatenate(truths), np.concatenate([np.arange(len(each)) == 0 for each in truths])
    unit, windows = np.arange(len(opens)), Windows.of(is_first)
    state = np.minimum(unit - np.maximum.accumulate(unit * (opens | is_first)), N_STATES - 1)
    gradient = np.zeros_like(scores)
    gradient[:, :-1] = state_probabilities(scores[:, :-1], windows)
    gradient[unit, state] -= 1
    if rates_windows:
        width = np.repeat([pk_width(len(each), each.sum()) for each in truths], list(map(len, truths)))
        first, end = (edge[:, 0] for edge in windows.around(width[:, None] // 2, (width[:, None] + 1) // 2))
        before = np.append(0, opens.cumsum())
        # A boundary is in `width` windows, and counts the same however many those are.
        gradient[:, -1] = (expit(scores[:, -1]) - (before[end] > before[first])) * _WINDOW_WEIGHT * 2 / width
    return float(gradient[:, 0] @ gradient[:, 0]), gradient


def fit_network(examples: Sequence[Example], start: Network, schedule: Schedule) -> Network:
    trainer = Trainer(start, schedule)
    batches = [batch for _ in range(schedule.epochs) for batch in _batches(examples, trainer.rng)]
    optimizer = adam(schedule.rate, schedule.decay, len(batches))
    for batch in batches:
        trainer.update(batch, optimizer)
        optimizer.step_schedules()
    return trainer.network


def _batches(examples: Sequence[Example], rng: np.random.Generator) -> Iterator[list[Example]]:
    """Shuffle the examples into batches. A few examples still make several."""
    sizes = np.array([len(each.opens) for each in examples])
    order = rng.permutation(len(examples))
    number = sizes[order].cumsum() // min(_BATCH_UNITS, sizes.sum() // 8 + 1)
    for rows in np.split(order, np.diff(number).nonzero()[0] + 1):
        yield [examples[row] for row in rows]
