"""Gradient descent: the one place that uses torch."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch import Tensor

from askfew.policies.questionnaire.design import Task
from askfew.policies.questionnaire.model.arrays import Floats, Ints, Mask
from askfew.policies.questionnaire.model.encoding import EncodedRows
from askfew.policies.questionnaire.model.network import Network
from askfew.policies.questionnaire.model.targets import Target, split

BATCH = 256
RATE = 8e-3
DECAY = 0.1


@dataclass(frozen=True)
class Examples:
    """States of some rows, with what the network should make of each."""

    encoded: EncodedRows
    rows: Ints
    asked: Mask
    targets: Floats


@contextmanager
def one_thread() -> Iterator[None]:
    """Networks this small gain nothing from threads, and sums then come out the same anywhere."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with threadpool_limits(1), torch.enable_grad():
            yield
    finally:
        torch.set_num_threads(threads)


def fit(
    network: Network,
    examples: Examples,
    loss: Callable[[Tensor, Tensor], Tensor],
    steps: int,
    rng: np.random.Generator,
    rate: float = RATE,
    decay: float = DECAY,
) -> Network:
    """Trains on from `network` with AdamW, at a rate that rises briefly and then falls to 0."""
    optimiser, depth = _AdamW([*network.weights, *network.biases], decay), len(network.weights)
    weights, biases = optimiser.parameters[:depth], optimiser.parameters[depth:]
    widths = np.bincount(examples.encoded.owner)
    for step, batch in enumerate(_batches(len(examples.rows), steps, rng)):
        features = examples.encoded.features.take(examples.rows[batch], axis=0)
        features *= examples.asked[batch].repeat(widths, axis=1)
        hidden = torch.addmm(biases[0], torch.from_numpy(features), weights[0])
        for layer, bias in zip(weights[1:], biases[1:], strict=True):
            hidden = torch.addmm(bias, hidden.relu_(), layer)
        torch.autograd.backward(loss(hidden, torch.from_numpy(examples.targets[batch])))
        optimiser.step(rate * min((step + 1) / 8, 1 - step / steps))
    arrays = tuple(tensor.detach().numpy() for tensor in optimiser.parameters)
    return Network(arrays[:depth], arrays[depth:])


class _AdamW:
    """AdamW on one flat vector. On networks this small, torch.optim's own costs as much as the
    gradient does, and its first use imports torch's compiler, which takes seconds."""

    def __init__(self, arrays: list[np.ndarray], decay: float) -> None:
        self.values = torch.from_numpy(np.concatenate([array.ravel() for array in arrays]))
        self.gradient, self.mean, self.square = torch.zeros(3, len(self.values))
        self.decay, self.steps, self.parameters = decay, 0, []
        sizes = [array.size for array in arrays]
        parts = zip(
            arrays, torch.split(self.values, sizes), torch.split(self.gradient, sizes), strict=True
        )
        for array, values, gradient in parts:
            self.parameters.append(values.view(array.shape).detach().requires_grad_())
            self.parameters[-1].grad = gradient.view(array.shape)

    def step(self, rate: float) -> None:
        self.steps += 1
        # The tiny offset keeps the averages of idle weights out of the slow denormal range.
        self.mean.lerp_(self.gradient.add_(1e-15), 0.1)
        self.square.lerp_(self.gradient.square_(), 0.02)
        self.gradient.zero_()
        size = rate * (1 - 0.98**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        self.values.mul_(1 - rate * self.decay)
        self.values.addcdiv_(self.mean, self.square.sqrt().add_(1e-8), value=-size)


def prediction_loss(outputs: Tensor, truth: Tensor, target: Target) -> Tensor:
    losses = [LOSSES[part.task](*own) for part, *own in split(target, outputs, truth)]
    return losses[0] if len(losses) == 1 else torch.stack(losses).mean()


def class_loss(logits: Tensor, probabilities: Tensor) -> Tensor:
    return torch.nn.functional.cross_entropy(logits, probabilities)


def number_loss(outputs: Tensor, targets: Tensor) -> Tensor:
    """Squared error for the mean, and a Gaussian likelihood for its deviation alone.

    The targets are the expected value and the expected square.
    """
    (mean, log_deviation), (wanted, square) = outputs.unbind(1), targets.unbind(1)
    error, noise = (mean - wanted).square(), (square - wanted.square()).clamp(min=0)
    log_deviation = log_deviation.clamp(-4, 2)
    likelihood = log_deviation + (error.detach() + noise + 1e-3) * torch.exp(-2 * log_deviation) / 2
    return (error + 0.02 * likelihood).mean()


LOSSES: Mapping[Task, Callable[[Tensor, Tensor], Tensor]] = {
    "classes": class_loss,
    "number": number_loss,
}


def worth_loss(worth: Tensor, targets: Tensor, discount: float) -> Tensor:
    """Squared error over the questions that have a target: the others are NaN.

    The luck that one row brings to all of its questions says nothing about which is best, so the
    error that they share is discounted.
    """
    known = ~targets.isnan()
    errors = (worth - targets.nan_to_num()) * known
    shared = errors.sum(1, keepdim=True) / known.sum(1, keepdim=True).clamp(min=1)
    return ((errors - discount * shared) * known).square().mean()


def _batches(count: int, steps: int, rng: np.random.Generator) -> Ints:
    size = min(BATCH, count)
    epochs = [rng.permutation(count) for _ in range(steps * size // count + 1)]
    return np.concatenate(epochs)[: steps * size].reshape(steps, size)
