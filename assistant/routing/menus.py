"""Buttons that lead to skills. What each stands for is kept with the conversation."""

import secrets
from collections.abc import Sequence
from typing import Literal

from askfew.assistant.config.phrases import Phrases
from askfew.assistant.messages import MAX_TITLE, Button
from askfew.assistant.payloads import payload
from askfew.assistant.routing.bidding import Bidder
from askfew.assistant.routing.restrictions import excluded_skills
from askfew.assistant.turn_context import TurnContext
from askfew.policies.routing.decision import Target
from askfew.store.records import Choice, Menu

MENU_SIZE = 3


def keep_menu(
    turn: TurnContext,
    kind: Literal["close call", "questionnaire", "next best", "skill"],
    decision: str,
    choices: list[Choice],
) -> tuple[Button, ...]:
    """Store a menu, and return its buttons."""
    menu = Menu(id=secrets.token_hex(8), kind=kind, decision=decision, choices=choices)
    turn.transaction.keep(menu)
    return tuple(
        Button(choice.title, payload("choose_skill", token=f"{menu.id}.{number}"))
        for number, choice in enumerate(choices)
    )


def choices_for(targets: Sequence[Target], bidder: Bidder, phrases: Phrases) -> list[Choice]:
    """A choice for each target, and then "None of these". Namesakes also name their skills."""
    titles, skills = [bidder.title(target) or "" for target in targets], bidder.titles()
    choices = []
    for target, title in zip(targets, titles, strict=True):
        shown = shorten(title)
        if titles.count(title) > 1:
            shown = f"{shorten(title, MAX_TITLE // 2)} ({shorten(skills[target.skill], 30)})"
        choices.append(Choice(shown, target.skill, entry=target.entry))
    return [*choices, Choice(phrases.none_of_these, None)]


def shorten(title: str, length: int = MAX_TITLE) -> str:
    """So that it is a button on every channel."""
    return title if len(title) <= length else f"{title[: length - 1].rstrip()}…"


async def use_choice(turn: TurnContext, token: str) -> tuple[Menu, Choice] | None:
    """What a button stands for, the first time. A skill's own other buttons go on working."""
    id, _, number = token.partition(".")
    menu = await turn.transaction.find(Menu, id)
    choice = {str(n): each for n, each in enumerate(menu.choices)}.get(number) if menu else None
    if not (menu and choice) or choice.used:
        return None
    if choice.skill and choice.skill in excluded_skills(turn.message):
        return None
    for used in [choice] if menu.kind == "skill" else menu.choices:
        used.used = True
    return menu, choice
