"""askfew as Rasa custom actions.

Under `python -m rasa_sdk`, the line `import askfew.actions` among your own actions adds ours.
"""

import importlib
import sys

__all__ = ["ActionAskfewQuestionnaire", "ActionAskfewRate", "ActionAskfewRoute"]


def __getattr__(name: str) -> type:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    action: type = getattr(importlib.import_module("askfew.actions.sdk"), name)
    return action


# The stock server finds actions among the classes defined so far. Our own server does without
# rasa_sdk, which is slow to import.
if "rasa_sdk" in sys.modules:
    importlib.import_module("askfew.actions.sdk")
