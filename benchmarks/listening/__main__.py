"""How much of what people write is understood: python -m benchmarks.listening [held_out]

On the tuning set, each questionnaire is read with weights that were fitted without it.
"""

import argparse
from collections import Counter

from askfew.assistant.typed.listening.listener import Listener
from askfew.assistant.typed.readings import Accepted, Proposed, Shortlist, Unclear
from askfew.policies.routing.encoders import load_encoder
from benchmarks.listening.cases import Case, Form, load_forms
from benchmarks.listening.fit import examples_of, fit

FOLDS = 4


def judge(listener: Listener, case: Case) -> list[tuple[str, str]]:
    """What became of each answer that was given or read, and which it was."""
    understood = listener.read(case.text, case.asking)
    read = {f.question: (f.value, f.sure) for f in understood.findings if not case.asking}
    match understood.reply:
        case Accepted(value) | Proposed(value):
            read[str(case.asking)] = value, isinstance(understood.reply, Accepted)
        case Shortlist(values):
            picked = [value for value in values if case.allows(str(case.asking), value)]
            read[str(case.asking)] = (picked or values)[0], False
        case reply if reply != Unclear():
            return [("doubtful, wrong", str(reply))]
    verdicts = [("missed", name) for name in case.given if name not in read]
    for name, (value, sure) in read.items():
        right = (
            "wrong"
            if not case.allows(name, value)
            else "right"
            if name in case.given
            else "implied"
        )
        verdicts.append((f"{'sure' if sure else 'doubtful'}, {right}", f"{name}={value}"))
    return verdicts


def report(title: str, counts: Counter[str]) -> None:
    stored = sum(counts[f"sure, {each}"] for each in ("right", "wrong", "implied"))
    shares = [
        f"{kind} {counts[kind]} ({counts[kind] / max(counts['answers'], 1):.1%})"
        for kind in ("sure, right", "doubtful, right", "missed")
    ]
    wrong = counts["sure, wrong"]
    print(
        f"{title}: {counts['messages']} messages, {counts['answers']} answers",
        *shares,
        f"stored wrongly {wrong} of {stored} ({wrong / max(stored, 1):.1%})",
        f"doubtful, wrong {counts['doubtful, wrong']}",
        sep="; ",
    )


def measure(forms: list[Form], listeners: list[Listener], part: str, show: list[str]) -> None:
    total: Counter[str] = Counter()
    for form, listener in zip(forms, listeners, strict=True):
        counts: Counter[str] = Counter()
        for case in getattr(form, part):
            verdicts = judge(listener, case)
            counts.update([kind for kind, _ in verdicts], messages=1, answers=len(case.given))
            for kind, what in verdicts:
                if kind in show:
                    print(f"    {kind}: {what} | {case.text}")
        if part == "openings":
            report(f"  {form.name}", counts)
        total += counts
    report(part, total)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", nargs="?", default="tuning", choices=["tuning", "held_out"])
    parser.add_argument("--encoder", default="minilm", help="or none")
    parser.add_argument("--show", action="append", default=[], help='such as "sure, wrong"')
    arguments = parser.parse_args()
    encoder = None if arguments.encoder == "none" else load_encoder(arguments.encoder)
    forms = load_forms(arguments.set)
    listeners = [Listener(form.questions, encoder, groups=form.groups) for form in forms]
    if arguments.set == "tuning":
        examples = [examples_of(form, encoder) for form in forms]
        for fold in range(FOLDS):
            scorer = fit([e for n, own in enumerate(examples) if n % FOLDS != fold for e in own])
            for listener in listeners[fold::FOLDS]:
                listener.scorer = scorer
    for part in ("openings", "replies", "digressions"):
        measure(forms, listeners, part, arguments.show)


if __name__ == "__main__":
    main()
