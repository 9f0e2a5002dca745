"""Asking for help, to finish or to leave, in any words."""

from askfew.assistant.typed.listening.meaning import Meaning
from askfew.assistant.typed.readings import Commanded
from askfew.assistant.typed.sentence import Reader, Tokens, normalise, stem, unpaused

LIKENESS = (0.55, 0.68)
"""How like a sample a text must be, by the number of its words that no sample has."""
MOST_WORDS = 14

_COMMANDS = {
    "help": Commanded("help"),
    "finish": Commanded("finish"),
    "leave": Commanded("cancel", sure=False),
}


class CommandReader:
    def __init__(self, reader: Reader, meaning: Meaning) -> None:
        self._reader, self._meaning = reader, meaning
        samples = [(name, text) for name in _COMMANDS for text in getattr(reader.words, name)]
        self._names = [name for name, _ in samples]
        self._vectors = meaning.vectors([tuple(text.split()) for _, text in samples])
        known = (*(text for _, text in samples), *reader.words.cancel, *reader.words.politeness)
        self._known = {stem(token) for text in known for token in reader.tokenise(text)}

    def by_name(self, tokens: Tokens) -> Commanded | None:
        name = self._reader.only(tokens, tuple(_COMMANDS), ("politeness",))
        return _COMMANDS[name] if name else None

    def by_meaning(self, text: str) -> Commanded | None:
        """Calls the encoder. Words of another matter, as in "help with my tax", rule it out."""
        tokens = unpaused(self._reader.tokenise(text))
        words = [
            s[0] for n, s in self._reader.segment(tokens, "function_words", "negations") if not n
        ]
        strange = sum(stem(word) not in self._known for word in words)
        if (
            not self._names
            or len(tokens) > MOST_WORDS
            or strange >= min(len(LIKENESS), len(words) or 1)
        ):
            return None
        cosines = (
            self._vectors @ self._meaning.embed(tuple(normalise(text).strip(" .!?").split()))[0]
        )
        if cosines.max() < LIKENESS[strange]:
            return None
        command = _COMMANDS[self._names[cosines.argmax()]].command
        return Commanded(command, sure=command == "help")
