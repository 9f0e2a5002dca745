"""How long reading takes: python -m benchmarks.listening.speed SYMCAT_TABLE"""

import csv
import statistics
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from askfew.assistant.typed.listening.listener import Listener
from askfew.policies.routing.encoders import load_encoder
from askfew.surveys.question import Option, Question
from benchmarks.listening.cases import YES_NO, load_forms


def report(title: str, read: Callable[[str], object], texts: Iterable[str]) -> None:
    times = []
    for text in texts:
        start = time.process_time()
        read(text)
        times.append(1000 * (time.process_time() - start))
    print(f"{title}: median {statistics.median(times):.1f} ms, most {max(times):.1f} ms")


def main() -> None:
    encoder, forms = load_encoder("minilm"), {form.name: form for form in load_forms("tuning")}
    with Path(sys.argv[1]).open(newline="") as file:
        rows = list(csv.DictReader(file))
    options = tuple(Option(name, name) for name in sorted({row["complaint"] for row in rows}))
    questions = [Question("complaint", "What is your main complaint?", "choice", options)]
    questions += (Question(name, f"{name}?", "yesno", YES_NO) for name in list(rows[0])[1:-1])
    title = f"embedding {len(questions)} questions and {len(options)} options"
    report(title, lambda _: Listener(questions, encoder), [""])
    report("embedding the demo", lambda _: Listener(forms["laptop"].questions, encoder), [""])

    demo, symcat = Listener(forms["laptop"].questions, encoder), Listener(questions, encoder)
    report("an opening, demo", demo.read, (case.text for case in forms["laptop"].openings))
    report("an opening, SymCat", symcat.read, (case.text for case in forms["symptoms"].openings))
    report("an exact reply", lambda text: demo.read_exactly(text, "tabs"), map(str, range(99)))
    texts = (" ".join(case.text for case in form.openings) for form in forms.values())
    report("a text past the limit, demo", demo.read, texts)


if __name__ == "__main__":
    main()
