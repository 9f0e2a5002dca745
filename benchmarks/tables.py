"""CPU time and peak memory of reading synthetic tables, each step in a process of its own.

python -m benchmarks.tables [--rows 100000]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COLUMNS = 100
ASKFEW = [sys.executable, "-c", "from askfew.app.cli import main; main()"]
PANDAS = [sys.executable, "-c", "import sys, pandas; pandas.read_csv(sys.argv[1])"]
STEP = [sys.executable, "-m", "benchmarks.tables", "--step"]


def prepare(home: Path, rows: int) -> None:
    """Write the tables, and a model to predict with."""
    import numpy as np
    import openpyxl

    from askfew.surveys.training import train_folder

    rng = np.random.default_rng(0)
    x = rng.normal(size=(COLUMNS, rows))
    scale = np.array(["Never", "Rarely", "Sometimes", "Often", "Always"])
    columns = []
    for n in range(0, COLUMNS, 4):
        columns += [
            (x[n] * 15 + 100).round(3),
            np.exp(x[n + 1] + 2).astype(int),
            scale[np.digitize(x[n + 2], [-1, -0.3, 0.3, 1])],
            np.where(x[n + 3] > 0, "yes", "no"),
        ]
    cells = [np.where(rng.random(rows) < 0.02, "", c.astype(object)).tolist() for c in columns]
    outcome = np.where(np.where(x[3] > 0, x[0] + x[2], x[4] - x[6]) > 0, "high", "low").tolist()
    table = [(*(f"q{n}" for n in range(COLUMNS)), "outcome"), *zip(*cells, outcome, strict=True)]
    header, *lines = (",".join(map(str, row)) + "\n" for row in table)
    body = "".join(lines)
    (home / "small.csv").write_text(header + "".join(lines[:3_000]))
    (home / "plain.csv").write_text(header + body)
    (home / "european.csv").write_text((header + body).translate(str.maketrans(",.", ";,")))
    with (home / "tenfold.csv").open("w") as file:
        file.writelines([header, *[body] * 10])
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in table[: rows // 10 + 1]:
        sheet.append([None if cell == "" else cell for cell in row])
    book.save(home / "workbook.xlsx")
    (home / "long.csv").write_text("a,outcome\n" + "1,2\n" * 3_000_000)
    (home / "wide.csv").write_text("a," * 100_000)
    train_folder(home / "small.csv", "outcome", 5, home / "model", effort=0.1)


def read_for_training(path: Path) -> None:
    """All that `askfew train` does with the table, short of fitting the model."""
    from askfew.surveys.drafting import draft
    from askfew.surveys.folder import Folder
    from askfew.surveys.instructions import Instructions
    from askfew.surveys.leaks import find_leaks
    from askfew.surveys.tables.sheet import read_sheet

    folder = Folder.open(path.parent / "unused")
    found = draft(read_sheet(path, ["outcome"]), "outcome", 5, folder, Instructions())
    find_leaks(found.table, found.target)


def measure(table: str, step: str, command: list[str | Path], status: int = 0) -> None:
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, result, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(result) != status:
        sys.exit(f"{step} failed on {table}")
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    wall = time.perf_counter() - began
    print(f"| {table} | {step} | {wall:.1f} | {seconds:.1f} | {megabytes:,.0f} |", flush=True)


def run(home: Path, rows: int) -> None:
    # In another process, because a child's peak memory starts from its parent's.
    subprocess.run([*STEP, "prepare", home, str(rows)], check=True)
    print("| table | step | s | CPU s | peak MB |\n|---|---|---|---|---|")
    for name, label in {
        "small.csv": "3,000 rows",
        "plain.csv": f"{rows:,} rows",
        "european.csv": f"{rows:,} rows, decimal commas",
        "workbook.xlsx": f"{rows // 10:,} rows, xlsx",
        "tenfold.csv": f"{rows * 10:,} rows",
    }.items():
        path = home / name
        table = f"{label}, {path.stat().st_size / 1e6:.0f} MB"
        measure(table, "read for training", [*STEP, "read", path])
        measure(table, "`askfew predict`", [*ASKFEW, "predict", home / "model", path])
        if name == "plain.csv":
            measure(table, "`pandas.read_csv` alone", [*PANDAS, path])
    flags = ["--target", "outcome", "--budget", "5", "--out", str(home / "unused")]
    for name, table in {"long.csv": "3,000,000 rows", "wide.csv": "100,000 columns"}.items():
        measure(table, "refused", [*ASKFEW, "train", home / name, *flags], status=2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000, help="also run at ten times as many")
    parser.add_argument("--step", nargs="+", help=argparse.SUPPRESS)
    options = parser.parse_args()
    match options.step:
        case ["prepare", home, rows]:
            prepare(Path(home), int(rows))
        case ["read", path]:
            read_for_training(Path(path))
        case _:
            with tempfile.TemporaryDirectory() as home:
                run(Path(home), options.rows)


if __name__ == "__main__":
    main()
