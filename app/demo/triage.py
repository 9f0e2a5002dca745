"""Synthetic help-desk tickets, from an invented model of what ails laptops.

Each cause shifts a few answers away from those of a healthy laptop. People also misjudge the main
trouble and leave questions blank, so no single answer settles a case.
"""

import csv
import random
from dataclasses import dataclass
from pathlib import Path

TARGET = "cause"
BUDGET = 6
BLANK_SHARE = 0.03


@dataclass(frozen=True)
class Around:
    """A log-normal number."""

    median: float
    spread: float
    most: float
    decimals: int = 0


Odds = float | dict[str, float] | Around
"""The chance of a yes, the weights of the options, or a number's distribution."""


def _trouble(**weights: float) -> dict[str, float]:
    return dict.fromkeys(("power", "slow", "network", "screen", "crashes"), 0.5) | weights


HEALTHY: dict[str, Odds] = {
    "trouble": _trouble(),
    "charging_light": 0.96,
    "cable_wiggle": 0.05,
    "battery_hours": Around(6, 0.35, 24, decimals=1),
    "sudden_off": 0.06,
    "spill": 0.03,
    "sticky_keys": 0.06,
    "free_space": Around(120, 0.9, 2000),
    "save_errors": 0.06,
    "open_tabs": Around(12, 0.7, 300),
    "restart_helps": 0.2,
    "pop_ups": 0.05,
    "others_offline": 0.05,
    "signal": {"strong": 85, "weak": 14, "none": 1},
    "sites": {"company": 3, "every": 3, "neither": 94},
    "place": {"office": 50, "home": 40, "away": 10},
    "which_screen": {"built_in": 3, "external": 3, "both": 1, "neither": 93},
    "lid_angle": 0.04,
    "dock": 0.4,
    "video_glitches": 0.07,
    "fan": {"quiet": 60, "sometimes": 34, "always": 6},
    "hot": 0.08,
    "after_update": 0.1,
    "damaged_files": 0.04,
    "laptop_age": Around(2.2, 0.5, 15, decimals=1),
}

CAUSES: dict[str, dict[str, Odds]] = {
    "worn_battery": {
        "trouble": _trouble(power=92, crashes=6),
        "battery_hours": Around(1.8, 0.55, 24, decimals=1),
        "sudden_off": 0.75,
        "laptop_age": Around(4, 0.3, 15, decimals=1),
    },
    "faulty_charger": {"trouble": _trouble(power=98), "charging_light": 0.25, "cable_wiggle": 0.75},
    "liquid_damage": {
        "trouble": _trouble(power=85, screen=6, crashes=7),
        "spill": 0.7,
        "sticky_keys": 0.75,
        "charging_light": 0.6,
        "sudden_off": 0.35,
    },
    "full_disk": {
        "trouble": _trouble(slow=94, crashes=4),
        "free_space": Around(5, 1.1, 2000),
        "save_errors": 0.75,
    },
    "low_memory": {
        "trouble": _trouble(slow=93, crashes=5),
        "open_tabs": Around(45, 0.5, 300),
        "restart_helps": 0.88,
        "fan": {"quiet": 25, "sometimes": 60, "always": 15},
    },
    "malware": {
        "trouble": _trouble(slow=90, network=6),
        "pop_ups": 0.8,
        "fan": {"quiet": 20, "sometimes": 40, "always": 40},
        "damaged_files": 0.25,
    },
    "router": {
        "trouble": _trouble(network=94, slow=4),
        "others_offline": 0.8,
        "signal": {"strong": 30, "weak": 66, "none": 4},
        "sites": {"company": 5, "every": 80, "neither": 15},
        "place": {"office": 15, "home": 65, "away": 20},
    },
    "wifi_driver": {
        "trouble": _trouble(network=98),
        "signal": {"strong": 25, "weak": 15, "none": 60},
        "sites": {"company": 5, "every": 87, "neither": 8},
        "after_update": 0.55,
        "restart_helps": 0.6,
    },
    "vpn": {
        "trouble": _trouble(network=96),
        "sites": {"company": 75, "every": 20, "neither": 5},
        "place": {"office": 3, "home": 67, "away": 30},
    },
    "display_cable": {
        "trouble": _trouble(screen=98),
        "which_screen": {"built_in": 88, "external": 2, "both": 6, "neither": 4},
        "lid_angle": 0.8,
        "video_glitches": 0.2,
        "laptop_age": Around(3.3, 0.4, 15, decimals=1),
    },
    "faulty_dock": {
        "trouble": _trouble(screen=92, power=3, network=3),
        "which_screen": {"built_in": 3, "external": 80, "both": 12, "neither": 5},
        "dock": 0.98,
        "place": {"office": 75, "home": 24, "away": 1},
    },
    "graphics_driver": {
        "trouble": _trouble(screen=90, crashes=8),
        "which_screen": {"built_in": 35, "external": 22, "both": 38, "neither": 5},
        "video_glitches": 0.82,
        "after_update": 0.6,
        "restart_helps": 0.55,
    },
    "overheating": {
        "trouble": _trouble(crashes=86, slow=10),
        "fan": {"quiet": 6, "sometimes": 24, "always": 70},
        "hot": 0.82,
        "sudden_off": 0.45,
    },
    "failing_disk": {
        "trouble": _trouble(crashes=88, slow=10),
        "damaged_files": 0.78,
        "save_errors": 0.6,
        "laptop_age": Around(4, 0.35, 15, decimals=1),
    },
    "bad_update": {"trouble": _trouble(crashes=92, slow=5), "after_update": 0.92},
}


def write_tickets(path: Path, count: int = 3000, seed: int = 0) -> None:
    """Write a CSV table with a column for each question, and the cause."""
    rng = random.Random(seed)
    with path.open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow([*HEALTHY, TARGET])
        for cause in rng.choices(list(CAUSES), k=count):
            table.writerow([*answers_for(cause, rng).values(), cause])


def answers_for(cause: str, rng: random.Random) -> dict[str, str]:
    """What one person with that trouble would answer to each question. A blank is a skip."""
    return {name: _draw(odds, rng) for name, odds in (HEALTHY | CAUSES[cause]).items()}


def _draw(odds: Odds, rng: random.Random) -> str:
    if rng.random() < BLANK_SHARE:
        return ""
    if isinstance(odds, Around):
        number = min(odds.median * rng.lognormvariate(0, odds.spread), odds.most)
        return f"{number:.{odds.decimals}f}"
    if isinstance(odds, dict):
        return rng.choices(list(odds), list(odds.values()))[0]
    return "yes" if rng.random() < odds else "no"
