"""A YAML file of intents, each with examples, an answer and perhaps a link."""

import heapq
from typing import Annotated

from pydantic import Field

from askfew.inputs.yaml_files import Section, load_yaml
from askfew.policies.routing.encoders import Encoder
from askfew.skills.config import Address, FaqConfig, Texts
from askfew.skills.embeddings import IntentEmbeddings
from askfew.skills.skill import Skill
from askfew.skills.values import Answer, Request

SURE_BY_WORDS = 0.15
SURE_BY_MEANING = 0.25
WORDS_SHARE = 0.2
CHOICES = 5
_CHOSEN = "faq:"


class FaqEntry(Section):
    examples: Annotated[Texts, Field(min_length=1)]
    answer: Annotated[str, Field(min_length=1)]
    link: Address | None = None


class FaqFile(Section):
    title: str | None = None
    unsure: str = "Is one of these your question?"
    intents: Annotated[dict[str, FaqEntry], Field(min_length=1)]


class FaqSkill(Skill):
    def __init__(self, config: FaqConfig) -> None:
        super().__init__(config)
        self._file = load_yaml(config.path, FaqFile)
        self.title = self.title or self._file.title
        self.add_examples({name: entry.examples for name, entry in self._file.intents.items()})
        self._embeddings: IntentEmbeddings | None = None

    def use_encoder(self, encoder: Encoder) -> None:
        examples = {name: entry.examples for name, entry in self._file.intents.items()}
        self._embeddings = IntentEmbeddings(examples, encoder)

    async def answer(self, request: Request) -> Answer:
        """Answer the nearest intent or, when none is near, offer some to choose from."""
        entries = self._file.intents
        name = request.text.removeprefix(_CHOSEN)
        if name not in entries:
            fits, sure_enough = await self._fits(request)
            near = heapq.nlargest(CHOICES, fits, key=fits.__getitem__)
            name = near[0]
            if fits[name] < sure_enough and len(near) > 1:
                buttons = tuple((entries[each].examples[0], _CHOSEN + each) for each in near)
                return Answer(self._file.unsure, buttons=buttons)
        return Answer(entries[name].answer, entries[name].link)

    async def _fits(self, request: Request) -> tuple[dict[str, float], float]:
        """How well each intent fits, and the fit below which the best is more often wrong."""
        ranked = dict(self.matcher.rank(request.text, len(self.examples)))
        words = {name: ranked[name] for name in self._file.intents}
        if 1.0 in words.values() or not (self._embeddings and request.query):
            return words, SURE_BY_WORDS
        if (cosines := await self._embeddings.cosines(request.query)) is None:
            return words, SURE_BY_WORDS
        blend = {n: WORDS_SHARE * words[n] + (1 - WORDS_SHARE) * cosines[n] for n in words}
        return blend, SURE_BY_MEANING
