"""Which of a skill's intents a text is nearest to, by the words and parts of words they share."""

import re

from askfew.skills.values import Examples


class Matcher:
    def __init__(self, examples: Examples) -> None:
        self._words = {i: [_words(t) for t in texts] for i, texts in examples.items() if texts}

    def rank(self, text: str, count: int) -> list[tuple[str, float]]:
        """The nearest intents, each with a confidence in [0, 1]."""
        words = _words(text)
        scores = {
            intent: max(len(words & each) / (len(words | each) or 1) for each in examples)
            for intent, examples in self._words.items()
        }
        return sorted(scores.items(), key=lambda pair: -pair[1])[:count]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
