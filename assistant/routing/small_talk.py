"""Replying to greetings and thanks, and hearing what they say about the latest answer."""

from dataclasses import dataclass
from itertools import islice

from askfew.assistant.config.phrases import Phrases
from askfew.assistant.replica.router_replica import RouterReplica
from askfew.assistant.routing.reactions import Reactions
from askfew.assistant.routing.restrictions import forced_skill
from askfew.assistant.routing.topics import Topics
from askfew.assistant.turn_context import TurnContext
from askfew.assistant.typed.small_talk import VERDICTS, SmallTalk, SmallTalkReader
from askfew.policies.routing.router import Router

NEIGHBOURS, EXAMPLES = 40, 5
"""How many remembered queries are searched for how many of the skills' examples."""
COVERED = 0.65
"""The cosine with a skill's example from which small talk is that skill's to answer."""


@dataclass(frozen=True)
class SmallTalker:
    phrases: Phrases
    reader: SmallTalkReader
    topics: Topics
    router: RouterReplica | None
    reactions: Reactions | None

    async def read(self, turn: TurnContext, text: str) -> SmallTalk | None:
        """None for a query, and for small talk that one of the skills has an answer to."""
        if not self.router:
            return self.reader.read(text)
        latest = turn.conversation.latest
        after_answer = latest is not None and turn.now < latest.until
        if forced_skill(turn.message) or not self.reader.may_read(text, after_answer=after_answer):
            return None
        return await self.router.consult(lambda router: self._read(router, text, after_answer))

    def read_opening(self, router: Router, text: str) -> SmallTalk | None:
        """As `read`, for the first message of a conversation."""
        return self._read(router, text, after_answer=False)

    async def respond(self, turn: TurnContext, talk: SmallTalk) -> None:
        """Learn from it, and reply unless a query follows it."""
        reactions, phrases = self.reactions, self.phrases
        if reactions and talk.kind == "thanks":
            await reactions.thank(turn)
        if reactions and talk.kind == "objection":
            await reactions.object_to(turn, offer=not talk.rest)
        if talk.rest or turn.replies:
            return
        if turn.message.hand_back:
            turn.handled = False
        elif talk.kind == "hello":
            self.topics.greet(turn)
        elif talk.kind == "topics":
            self.topics.name_all(turn)
        else:
            sentences = {
                "objection": phrases.nothing_better, "thanks": phrases.welcome,
                "goodbye": phrases.goodbye, "okay": phrases.okay,
            }  # fmt: skip
            turn.say_in_passing(sentences[talk.kind])

    def _read(self, router: Router, text: str, after_answer: bool) -> SmallTalk | None:
        if not (talk := self.reader.read(text, after_answer=after_answer)):
            return None
        is_feedback = after_answer and talk.kind in VERDICTS
        if talk.rest:
            return talk if is_feedback else None
        near = router.similar(text, NEIGHBOURS)
        examples = (each for each in near if each.target and each.kind in ("example", "label"))
        for example in islice(examples, EXAMPLES):
            theirs = self.reader.read(example.text)
            kind = theirs.kind if theirs and not theirs.rest else None
            if kind is None and example.similarity >= talk.likeness:
                return None
            if not is_feedback and (kind == talk.kind or example.similarity >= COVERED):
                return None
        return talk
