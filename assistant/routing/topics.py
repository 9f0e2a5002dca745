"""Telling people what they can ask about."""

from dataclasses import dataclass
from itertools import chain, islice

from askfew.assistant.config.phrases import Phrases
from askfew.assistant.messages import MAX_BUTTONS, Button
from askfew.assistant.payloads import payload
from askfew.assistant.questionnaires.interviewer import Interviewer
from askfew.assistant.routing.menus import keep_menu, shorten
from askfew.assistant.routing.restrictions import allows
from askfew.assistant.turn_context import TurnContext
from askfew.skills.skill_set import SkillSet
from askfew.store.records import Choice

MOST_BUTTONS, MOST_LISTED = 12, 50


@dataclass(frozen=True)
class Topics:
    """The questionnaires and the skills, by their titles."""

    phrases: Phrases
    skills: SkillSet
    interviewer: Interviewer

    def greet(self, turn: TurnContext) -> None:
        turn.say(self.phrases.greeting, *self._buttons(turn, MOST_BUTTONS))

    def name_all(self, turn: TurnContext) -> None:
        titles = ", ".join(button.title for button in self._buttons(turn, MOST_LISTED))
        turn.say(self.phrases.topics.format(topics=titles), *self._buttons(turn, MOST_BUTTONS))

    def open(self, turn: TurnContext, skill: str) -> None:
        """Show some of a skill's entries. A bot's example is only quoted: sent, it might act."""
        phrases, title = self.phrases, self.skills.titles.get(skill)
        if not title:
            turn.stale = True
        elif entries := self.skills.entries.get(skill):
            first = islice(entries.items(), MAX_BUTTONS)
            choices = [Choice(shorten(text), skill, text, entry=name) for name, text in first]
            turn.say(phrases.topic.format(topic=title), *keep_menu(turn, "skill", "", choices))
        elif example := next(chain(*self.skills.examples[skill].values()), None):
            turn.say(phrases.topic_examples.format(topic=title, example=example))
        else:
            turn.say(phrases.topic_alone.format(topic=title))

    def _buttons(self, turn: TurnContext, most_skills: int) -> list[Button]:
        skills = (each for each in self.skills.titles.items() if allows(turn.message, each[0]))
        return self.interviewer.start_buttons() + [
            Button(title, payload("choose_skill", name=name))
            for name, title in islice(skills, most_skills)
        ]
