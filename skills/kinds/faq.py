"""A YAML file of intents, each with examples, an answer and perhaps a link."""

from typing import Annotated

from pydantic import Field

from askfew.inputs.yaml_files import Section, load_yaml
from askfew.skills.config import Address, FaqConfig, Texts
from askfew.skills.skill import Skill
from askfew.skills.values import Answer, Request

SURE_ENOUGH = 0.1
CHOICES = 5
_CHOSEN = "faq:"


class Entry(Section):
    examples: Annotated[Texts, Field(min_length=1)]
    answer: Annotated[str, Field(min_length=1)]
    link: Address | None = None


class FaqFile(Section):
    title: str | None = None
    unsure: str = "Is one of these your question?"
    intents: Annotated[dict[str, Entry], Field(min_length=1)]


class FaqSkill(Skill):
    def __init__(self, config: FaqConfig) -> None:
        super().__init__(config)
        self._file = load_yaml(config.path, FaqFile)
        self.title = self.title or self._file.title
        self.add_examples({name: entry.examples for name, entry in self._file.intents.items()})

    async def answer(self, request: Request) -> Answer:
        """Answer the nearest intent or, when none is near, offer some to choose from."""
        entries = self._file.intents
        name = request.text.removeprefix(_CHOSEN)
        if name not in entries:
            ranked = self.matcher.rank(request.text, CHOICES + 1)
            near = [pair for pair in ranked if pair[0] in entries][:CHOICES]
            name, confidence = near[0] if near else (next(iter(entries)), 0.0)
            if confidence < SURE_ENOUGH and len(near) > 1:
                buttons = tuple((entries[each].examples[0], _CHOSEN + each) for each, _ in near)
                return Answer(self._file.unsure, buttons=buttons)
        return Answer(entries[name].answer, entries[name].link)
