"""Small trained folders for the kinds of ending: several outcomes, a rare one and a diagnosis."""

import random

from askfew.surveys.instructions import Instructions
from askfew.surveys.training import train_folder
from tests.support.tables import save


def staff(count=200):
    """`strain` follows from hours and `plan` from mood. Some rows lack one, and one lacks both."""
    rng, rows = random.Random(0), [["hours", "mood", "floor", "strain", "plan"]]
    for n in range(count):
        hours, mood = rng.randint(20, 60), rng.choice(["good", "bad"])
        strain = "" if n % 10 == 3 else f"{hours / 10 + rng.gauss(0, 0.1):.2f}"
        plan = "" if n % 10 == 4 or n == 3 else {"good": "stay", "bad": "leave"}[mood]
        rows.append([str(hours), mood, rng.choice(["east", "west"]), strain, plan])
    return rows


def screened(count=1000):
    """Three in ten smokers fall ill, and one in fifty of the others."""
    rows = [["smoker", "coast", "heart_disease"]]
    for n in range(count):
        smoker, coast = n % 4 == 0, n // 200 % 2
        ill = n // 4 % 50 < (15 if smoker else 1)
        rows.append([["no", "yes"][smoker], ["no", "yes"][coast], str(int(ill))])
    return rows


def trained(folder, rows, targets, budget=2, **flags):
    data, out = save(folder, rows), folder / "form"
    train_folder(data, targets, budget, out, instructions=Instructions(**flags), effort=0.1)
    return out


def reword(folder, old, new):
    path = folder / "questionnaire.yml"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))
