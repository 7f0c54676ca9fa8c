"""What the fits share: thinc's Adam with our schedule, and seeded starting weights."""

import numpy as np
from thinc.api import Adam, Optimizer, warmup_linear

from ..util.arrays import Array


def random_layer(rng: np.random.Generator, n_outputs: int, n_inputs: int) -> Array:
    """Return `(n_outputs, n_inputs)`. thinc's initializers would draw on NumPy's global generator."""
    return (rng.standard_normal((n_outputs, n_inputs)) / n_inputs**0.5).astype(np.float32)


def adam(rate: float, decay: float, n_steps: int) -> Optimizer:
    """Return Adam with weight decay, at a rate that falls to zero. Call `step_schedules` after each step."""
    rates = warmup_linear(rate, min(50, n_steps // 10), n_steps)
    return Adam(rates, L2=decay, beta2=0.99, grad_clip=0, use_averages=False)
