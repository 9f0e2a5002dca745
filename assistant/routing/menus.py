"""Buttons that lead to skills. What each stands for is kept with the conversation."""

import secrets
from typing import Literal

from askfew.assistant.messages import Button
from askfew.assistant.payloads import payload
from askfew.assistant.routing.restrictions import excluded_skills
from askfew.assistant.turn_context import TurnContext
from askfew.store.records import Choice, Menu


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
