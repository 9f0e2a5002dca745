"""CPU time and peak memory of reading synthetic tables, each step in a process of its own.

python benchmarks/tables.py [--rows 100000] [--train]
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

COLUMNS = 100
ASKFEW = [sys.executable, "-c", "from askfew.app.cli import main; main()"]
PANDAS = "import sys, pandas; pandas.read_csv(sys.argv[1], sep=sys.argv[2], decimal=sys.argv[3])"


def write_table(path: Path, rows: int, style: str) -> None:
    """Equal shares of measurements, counts, scales and yes/no, with 2% gaps, and an outcome."""
    import numpy as np
    import openpyxl
    import pandas as pd

    rng = np.random.default_rng(0)
    scale = np.array(["Never", "Rarely", "Sometimes", "Often", "Always"], object)
    blocks = []
    for start in range(0, rows, 50_000):
        x = rng.normal(size=(COLUMNS, min(50_000, rows - start)))
        kinds = [
            lambda z: (z * 15 + 100).round(3),
            lambda z: pd.array(np.exp(z + 2).astype(int)),
            lambda z: scale[np.digitize(z, [-1, -0.3, 0.3, 1])],
            lambda z: np.where(z > 0, "yes", "no"),
        ]
        block = pd.DataFrame({f"q{n}": kinds[n % 4](z) for n, z in enumerate(x)})
        block = block.mask(rng.random(block.shape) < 0.02)
        signal = np.where(x[3] > 0, x[0] + x[2], x[4] - x[6])
        blocks.append(block.assign(outcome=np.where(signal > 0, "high", "low")))
        if style != "xlsx":
            marks = {"sep": ";", "decimal": ","} if style == "european" else {}
            blocks.pop().to_csv(path, mode="a", header=not start, index=False, **marks)
    if style == "xlsx":
        book = openpyxl.Workbook(write_only=True)
        sheet, table = book.create_sheet(), pd.concat(blocks).astype(object)
        for row in [table.columns, *table.where(table.notna(), None).to_numpy()]:
            sheet.append(list(row))
        book.save(path)


def read_for_training(path: Path) -> None:
    from askfew.surveys.drafting import draft
    from askfew.surveys.folder import Folder
    from askfew.surveys.instructions import Instructions
    from askfew.surveys.leaks import find_leaks
    from askfew.surveys.tables.sheet import read_sheet

    folder = Folder.open(path.parent / "unused")
    found = draft(read_sheet(path, ["outcome"]), "outcome", 5, folder, Instructions())
    find_leaks(found.table, found.target)


def measure(label: str, command: list[object], status: int = 0) -> None:
    process = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, result, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(result) != status:
        sys.exit(f"{label} failed")
    seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    print(f"| {label} | {seconds:.1f} | {megabytes:,.0f} |", flush=True)


def run(home: Path, rows: int, train: bool) -> None:
    def step(name: str, *arguments: object) -> list[object]:
        return [sys.executable, __file__, "--step", name, *arguments]

    def table(count: int, style: str) -> Path:
        # Written by another process: a child's peak memory starts from its parent's.
        path = home / f"{style}-{count}.{'xlsx' if style == 'xlsx' else 'csv'}"
        subprocess.run(list(map(str, step("write", path, count, style))), check=True)
        print(f"| **{path.name}, {path.stat().st_size / 1e6:.0f} MB** | | |")
        return path

    flags = ["--target", "outcome", "--budget", 5, "--out", home / "model"]
    print("| step | CPU s | peak MB |\n|---|---|---|")
    small = table(5_000, "plain")
    measure("read for training", step("read", small))
    measure("askfew train", [*ASKFEW, "train", small, *flags])
    for count, style in [
        (rows, "plain"),
        (rows, "european"),
        (rows // 10, "xlsx"),
        (rows * 10, "plain"),
    ]:
        path = table(count, style)
        measure("read for training", step("read", path))
        measure("askfew predict", [*ASKFEW, "predict", home / "model", path])
        if style != "xlsx":
            marks = ";," if style == "european" else ",."
            measure("pandas.read_csv alone", [sys.executable, "-c", PANDAS, path, *marks])
        if train and (count, style) == (rows, "plain"):
            measure("askfew train", [*ASKFEW, "train", path, *flags[:-1], home / "large"])
        path.unlink()
    print("| **refusals** | | |")
    for label, text in [
        ("3,000,000 rows", "a,outcome\n" + "1,2\n" * 3_000_000),
        ("100,000 columns", "a," * 100_000),
    ]:
        (home / "refused.csv").write_text(text)
        measure(label, [*ASKFEW, "train", home / "refused.csv", *flags], status=2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000, help="also run at ten times as many")
    parser.add_argument("--train", action="store_true", help="also train on the table of --rows")
    parser.add_argument("--step", nargs="+", help=argparse.SUPPRESS)
    options = parser.parse_args()
    match options.step:
        case ["write", path, rows, style]:
            write_table(Path(path), int(rows), style)
        case ["read", path]:
            read_for_training(Path(path))
        case _:
            with tempfile.TemporaryDirectory() as home:
                run(Path(home), options.rows, options.train)


if __name__ == "__main__":
    main()
