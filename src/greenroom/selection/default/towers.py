"""Two maps of histories and replies into a shared space, where a cosine says how well they fit.

One is regularised canonical correlation analysis (Hotelling 1936), which is steady on little data.
The other adds a hidden layer, and is trained to pick each history's reply out of a batch.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from greenroom.selection.selector import Indexes
from greenroom.text.encoder import Vectors, unit

DIMENSIONS = 64
HIDDEN = 320
BATCH = 256
SHARPNESS = 10
LEARNING_RATE = 2e-3
MOMENTUM = 0.8
# Brings the inputs to the scale that the learning rate suits.
GAIN = 3


@dataclass(frozen=True)
class Tower:
    """One side of both maps."""

    centre: Vectors
    first: Vectors
    """Side by side: the canonical directions, the network's direct path, its hidden layer."""
    second: Vectors

    def __call__(self, inputs: Vectors) -> Vectors:
        """A unit vector from each map, side by side."""
        layer = (inputs - self.centre) @ self.first
        shared = layer[..., : 2 * DIMENSIONS].copy()
        shared[..., DIMENSIONS:] += np.maximum(layer[..., 2 * DIMENSIONS :], 0) @ self.second
        return unit(shared.reshape(-1, DIMENSIONS)).reshape(shared.shape)


def fit_towers(
    histories: Vectors,
    replies: Vectors,
    identities: Indexes,
    *,
    ridge: float,
    epochs: int,
    dropout: float,
    rng: np.random.Generator,
    progress: Callable[[int, int], None],
) -> tuple[Tower, Tower]:
    """The towers of histories and of replies. Pairs with one identity have the same reply."""
    centres = histories.mean(axis=0), replies.mean(axis=0)
    x, y = histories - centres[0], replies - centres[1]
    networks = _Network(x.shape[1], rng), _Network(y.shape[1], rng)
    size = min(BATCH, len(x))
    order = np.concatenate([rng.permutation(len(x)) for _ in range(epochs)])
    steps = len(order) // size
    for step, batch in enumerate(order[: steps * size].reshape(steps, size)):
        progress(step, steps)
        a, b = networks[0].forward(x[batch], dropout), networks[1].forward(y[batch], dropout)
        odds = np.exp(SHARPNESS * a @ b.T)
        target = (identities[batch, None] == identities[batch]).astype(np.float32)
        # The gradient of the cross-entropy of replies given histories, and of the reverse.
        error = odds / odds.sum(axis=1, keepdims=True) + odds / odds.sum(axis=0)
        error -= 2 * target / target.sum(axis=0)
        rate = LEARNING_RATE * min(1, (step + 1) / 5) * (1 - step / steps)
        networks[0].backward(error @ b, rate)
        networks[1].backward(error.T @ a, rate)
    history, reply = (
        Tower(centre, np.hstack([directions, GAIN * network.first]), network.second)
        for centre, directions, network in zip(centres, cca(x, y, ridge), networks, strict=True)
    )
    return history, reply


def cca(x: Vectors, y: Vectors, ridge: float) -> tuple[Vectors, Vectors]:
    """The canonical directions of centred rows, each scaled by its correlation."""
    from scipy.linalg import cholesky, eigh, solve_triangular

    left, right = (
        cholesky(side.T @ side + np.eye(side.shape[1], dtype=np.float32) * ridge) for side in (x, y)
    )
    whitened = solve_triangular(left, solve_triangular(right, y.T @ x, trans="T").T, trans="T")
    squares, directions = eigh(whitened.T @ whitened, driver="evd")
    squares, directions = np.maximum(squares[-DIMENSIONS:], 0), directions[:, -DIMENSIONS:]
    return (
        solve_triangular(left, whitened @ directions),
        solve_triangular(right, directions * np.sqrt(squares)),
    )


class _Network:
    """unit(x·direct + relu(x·hidden)·second), trained by momentum with steps of a set size."""

    def __init__(self, inputs: int, rng: np.random.Generator) -> None:
        self.rng = rng
        self.first = rng.standard_normal((inputs, DIMENSIONS + HIDDEN), dtype=np.float32) * 0.02
        self.first[:, :DIMENSIONS] /= 2
        self.second = rng.standard_normal((HIDDEN, DIMENSIONS), dtype=np.float32) * 0.02
        self.velocities = np.zeros_like(self.first), np.zeros_like(self.second)

    def forward(self, inputs: Vectors, dropout: float) -> Vectors:
        noise = np.frombuffer(self.rng.bytes(inputs.size), dtype=np.uint8).reshape(inputs.shape)
        self.inputs = inputs * (noise >= int(dropout * 256))
        self.inputs *= GAIN / (1 - dropout)
        layer = self.inputs @ self.first
        self.hidden = np.maximum(layer[:, DIMENSIONS:], 0)
        output = layer[:, :DIMENSIONS] + self.hidden @ self.second
        self.lengths = np.linalg.norm(output, axis=1, keepdims=True) + np.float32(1e-3)
        result: Vectors = output / self.lengths
        self.output = result
        return result

    def backward(self, error: Vectors, rate: float) -> None:
        along = (error * self.output).sum(axis=1, keepdims=True)
        error = (error - self.output * along) / self.lengths
        layer = np.hstack([error, error @ self.second.T * (self.hidden > 0)])
        gradients = self.inputs.T @ layer, self.hidden.T @ error
        for weights, velocity, gradient in zip(
            (self.first, self.second), self.velocities, gradients, strict=True
        ):
            velocity *= MOMENTUM
            velocity += gradient
            size = float(np.linalg.norm(velocity)) / velocity.size**0.5
            weights -= np.multiply(velocity, rate / (size + 1e-6), out=gradient)
