"""A YAML file of intents, each with examples, an answer and perhaps a link."""

from typing import Annotated

from pydantic import Field

from askfew.inputs.yaml_files import Section, load_yaml
from askfew.skills.config import Address, FaqConfig, Texts
from askfew.skills.skill import Skill
from askfew.skills.values import Answer, Request


class FaqEntry(Section):
    title: str | None = None
    examples: Annotated[Texts, Field(min_length=1)]
    answer: Annotated[str, Field(min_length=1)]
    link: Address | None = None


class FaqFile(Section):
    title: str | None = None
    unsure: str | None = None
    intents: Annotated[dict[str, FaqEntry], Field(min_length=1)]


class FaqSkill(Skill):
    def __init__(self, config: FaqConfig) -> None:
        super().__init__(config)
        self._file = load_yaml(config.path, FaqFile)
        self.title = self.title or self._file.title
        intents = self._file.intents
        self.add_examples({name: entry.examples for name, entry in intents.items()})
        self.entries = {name: each.title or each.examples[0] for name, each in intents.items()}
        self.menu_text = self._file.unsure

    async def answer(self, request: Request) -> Answer:
        """Give the entry that the router picked or, with none named, the nearest in words."""
        name = request.intent or request.text.removeprefix("faq:")  # Menus that 0.1.0 stored.
        if name not in self.entries:
            ranked = self.matcher.rank(request.text, len(self.examples))
            name = next(each for each, _ in ranked if each in self.entries)
        entry = self._file.intents[name]
        return Answer(entry.answer, entry.link)
