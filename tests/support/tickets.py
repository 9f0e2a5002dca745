"""Synthetic support tickets, whose descriptions are clear, ambiguous, vague or missing."""

import csv
import random

SIGNS = {
    "spill": {"wet": "yes", "part": "keys"},
    "battery": {"wet": "no", "part": "power"},
    "charger": {"wet": "no", "part": "power", "light": "no"},
    "screen": {"wet": "no", "part": "display"},
    "network": {"wet": "no", "part": "internet"},
}
HOURS = {"spill": 9, "battery": 4, "charger": 1, "screen": 7, "network": 2}
CLEAR = {
    "spill": ["I spilled coffee on it", "tea went all over the keys", "knocked a drink onto it"],
    "battery": ["the battery drains in an hour", "battery is swollen", "holds no charge for long"],
    "charger": ["the charger cable is frayed", "my power adapter broke", "the plug is bent"],
    "screen": ["the screen is cracked", "lines across the display", "the monitor flickers"],
    "network": ["wifi keeps dropping", "cannot get online", "no internet connection"],
}
POWER = ["it will not turn on", "nothing happens when I press the power button", "it is dead"]
LEADS = ["", "hi,", "my laptop:", "since Monday", "again", "urgent!", "so", "this morning"]
ENDS = ["", "please help", "thanks", "I have a meeting soon", "what now", "on my work laptop"]


def tickets(count, seed=0):
    rng = random.Random(seed)
    for _ in range(count):
        cause = rng.choice(list(SIGNS))
        said = rng.choice(CLEAR[cause])
        if cause in ("battery", "charger") and rng.random() < 0.5:
            said = rng.choice(POWER)
        text = f"{rng.choice(LEADS)} {said} {rng.choice(ENDS)}".strip()
        old = rng.choice(["yes", "no"])
        yield {
            "description": "" if rng.random() < 0.1 else text,
            **{"wet": "", "part": "", "light": "yes", "old": old} | SIGNS[cause],
            "cause": cause,
            "hours": round(HOURS[cause] + 3 * (old == "yes") + rng.gauss(0, 0.3), 1),
        }


def save_tickets(path, rows):
    rows = list(rows)
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path
