"""Synthetic tables, and what the reader makes of them without training."""

import csv
import io
import random

from askfew.surveys.drafting import draft
from askfew.surveys.folder import Folder
from askfew.surveys.instructions import Instructions
from askfew.surveys.tables.sheet import read_sheet
from askfew.surveys.tables.source import TableFormat


def patients(count=120, seed=0):
    """A header and rows in which the outcome follows from `pain`, and then `smoker` or `age`."""
    rng = random.Random(seed)
    rows = [["age", "height", "income", "smoker", "pain", "city", "symptoms", "outcome"]]
    for n in range(count):
        age, smoker = rng.randint(18, 80), rng.choice(["yes", "no"])
        pain = rng.choice(["None", "Mild", "Severe", "N/A"])
        urgent = smoker == "yes" if pain == "Severe" else age > 50
        rows.append(
            [
                str(age),
                "" if n % 11 == 5 else f"{rng.uniform(1.5, 2):.2f}",
                str(rng.randint(900, 90_000)),
                smoker,
                pain,
                rng.choice(["Zürich", "São Paulo", "Paris, TX", "Köln"]),
                ";".join(sorted(rng.sample(["Cough", "Fever", "Rash"], rng.randint(1, 2)))),
                "home" if pain == "None" else "clinic" if urgent else "pharmacy",
            ]
        )
    return rows


def as_text(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return stream.getvalue()


def save(folder, content, name="table.csv"):
    """Write rows, text or bytes to a file."""
    content = as_text(content) if isinstance(content, list) else content
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def drafted(folder, content, target="outcome", instructions=None, **format):
    sheet = read_sheet(save(folder, content), [target], TableFormat(**format))
    return draft(sheet, [target], 2, Folder.open(folder / "out"), instructions or Instructions())


def meaning(draft):
    table = {name: str(cells.tolist()) for name, cells in draft.table.items()}
    return draft.design, table, draft.target.tolist()


def with_column(name, cells, rows=None):
    """The patients with one more column, whose cells repeat as needed."""
    header, *body = rows or patients()
    return [[*header, name], *([*row, cells[n % len(cells)]] for n, row in enumerate(body))]
