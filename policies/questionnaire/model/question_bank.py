"""The questions that a policy can ask, and the design's constraints on them, as arrays."""

from collections.abc import Sequence

import numpy as np

from askfew.policies.questionnaire.design import Design
from askfew.policies.questionnaire.model.arrays import Floats, Mask


class QuestionBank:
    """Every array here has one entry per question along its last axis."""

    def __init__(self, design: Design, questions: Sequence[tuple[str, ...]]) -> None:
        self.questions, self.budget = tuple(questions), design.budget
        self.position = {name: at for at, names in enumerate(questions) for name in names}
        self.known = np.array([names[0] in design.known for names in questions])
        self.costs = np.array(
            [sum(design.costs.get(name, 0.0) for name in names) for names in questions], np.float32
        )
        self.required = np.array([names in design.required for names in questions])
        # waits_for[a, b]: question a cannot be asked before question b.
        self.waits_for = np.zeros((len(questions), len(questions)), bool)
        for at, names in enumerate(questions):
            self.waits_for[at, [self.position[gate[0]] for gate in design.gates[names]]] = True
        self.stops_early = design.stop is not None
        self.costly = bool(self.costs.any())
        self._gated = bool(self.waits_for.any())
        self._urgent = [mask for mask in (self.known, self.required) if mask.any()]

    def __len__(self) -> int:
        return len(self.questions)

    def allowed(self, asked: Mask, barred: Mask) -> Mask:
        """What may be asked next: known questions first, then those always asked, then any."""
        allowed = ~(asked | barred)
        if self._gated:
            allowed &= (~asked).astype(np.float32) @ self.waits_for.T.astype(np.float32) == 0
        for urgent in self._urgent:
            allowed &= urgent | ~(allowed & urgent).any(axis=-1, keepdims=True)
        return allowed

    def permitted(self, values: Floats, asked: Mask, barred: Mask) -> Floats:
        """A strategy's values, at -inf where asking is forbidden and finite where it is due."""
        if self._urgent:
            values = np.where(self.required & np.isneginf(values), 0, values)
        return np.where(self.allowed(asked, barred), values, -np.inf)

    def worth_asking(self, worth: Floats) -> Floats:
        """Where questions cost something, strikes out those that are worth less than stopping."""
        return np.where(worth > 0, worth, -np.inf) if self.costly else worth

    def with_gates(self, chosen: Mask) -> Mask:
        """The chosen questions and those that they wait for."""
        return np.asarray(chosen | (chosen @ self.waits_for))

    def gates_first(self, priorities: Floats) -> Floats:
        """Raises each gate to the priority of the questions that wait for it."""
        priorities = priorities.copy()
        for question, gate in np.argwhere(self.waits_for):
            priorities[..., gate] = np.maximum(priorities[..., gate], priorities[..., question])
        return priorities
