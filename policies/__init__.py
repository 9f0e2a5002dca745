"""The learning: which question to ask next, and which skill should answer."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from askfew.policies.estimators import AdaptiveClassifier, AdaptiveRegressor
    from askfew.policies.routing.decision import Bid, Decision, Target
    from askfew.policies.routing.router import Router

__all__ = ["AdaptiveClassifier", "AdaptiveRegressor", "Bid", "Decision", "Router", "Target"]

# Imported on first use, so that a server does not pay for scikit-learn's import.
_HOMES = {
    "AdaptiveClassifier": "estimators",
    "AdaptiveRegressor": "estimators",
    "Bid": "routing.decision",
    "Decision": "routing.decision",
    "Router": "routing.router",
    "Target": "routing.decision",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
