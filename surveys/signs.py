"""Reads the signs that questionnaire.yml lists for each class."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from askfew.inputs.errors import UserError
from askfew.inputs.yaml_files import line_of
from askfew.policies.questionnaire.design import Column, Design, Rule
from askfew.policies.questionnaire.model.storage import Signs
from askfew.surveys.spelling import by_key, key_of, match, quoted, suggest
from askfew.surveys.wording import SOLE, QuestionWording, Range, Wording, outcome_keys

Sign = Range | tuple[str, ...]


def read_signs(wording: Wording, design: Design, path: Path) -> Signs:
    """In the model's spelling and order, so that retyping a sign changes nothing."""
    signs: dict[str, dict[str, Rule]] = {}
    for keys, sign in _listed(wording):
        *_, label, _, name = keys
        try:
            if design.task != "classes":
                raise UserError("Signs serve only a questionnaire with one outcome, of classes.")
            rule = _rule(wording, design, name, sign)
            if signs.setdefault(label, {}).setdefault(rule.column, rule) is not rule:
                raise UserError("This question is listed twice. Give its answers in one list.")
        except UserError as error:
            where = f"{path}, line {line_of(path, keys)}"
            raise UserError(
                f"{where}: the sign {quoted(name)} of {quoted(label)}: {error}"
            ) from None
    return {label: tuple(own[name] for name in sorted(own)) for label, own in signs.items()}


def changed_signs(wording: Wording, design: Design, known: Signs) -> Iterator[tuple[str, ...]]:
    """The way in the file to each sign that was added, changed or removed since `known`."""
    left = {(label, rule.column): rule for label, rules in known.items() for rule in rules}
    for keys, sign in _listed(wording):
        try:
            rule = _rule(wording, design, keys[-1], sign)
        except UserError:
            rule = None
        if rule is None or left.pop((keys[-3], rule.column), None) != rule:
            yield keys
    yield from ((*outcome_keys(SOLE), "classes", label, "signs", name) for label, name in left)


def _listed(wording: Wording) -> Iterator[tuple[tuple[str, ...], Sign]]:
    for outcome, entry in wording.by_outcome.items():
        for label, written in entry.classes.items():
            for name, sign in written.signs.items():
                yield (*outcome_keys(outcome), "classes", label, "signs", name), sign


def _rule(wording: Wording, design: Design, name: str, sign: Sign) -> Rule:
    names: Mapping[str, str] = by_key(dict.fromkeys(design.by_name))
    column = design.by_name.get(name) or design.by_name.get(names.get(key_of(name), ""))
    if column is None:
        raise UserError(f"There is no such question. {suggest(name, design.by_name)}")
    return rule_for(column, wording.questions.get(column.name, QuestionWording()), sign)


def rule_for(column: Column, entry: QuestionWording, sign: Sign) -> Rule:
    return _range(column, sign) if column.kind == "number" else _options(column, entry, sign)


def _range(column: Column, sign: Sign) -> Rule:
    if not isinstance(sign, Range) or (sign.low is None and sign.high is None):
        raise UserError("The question is a number, so give a range, such as {low: 38, high: 42}.")
    if sign.low is not None and sign.high is not None and sign.low > sign.high:
        raise UserError("low is above high. Swap them.")
    return Rule(column.name, low=sign.low, high=sign.high)


def _options(column: Column, entry: QuestionWording, sign: Sign) -> Rule:
    if isinstance(sign, Range) or not sign:
        raise UserError(f"List one or more of its options: {', '.join(column.options)}.")
    spellings = by_key({option: entry.option(option).label for option in column.options})
    found = {text: text if text in column.options else match(text, spellings) for text in sign}
    for text, option in found.items():
        if option is None:
            raise UserError(f"{quoted(text)} is not an option. {suggest(text, column.options)}")
    return Rule(column.name, tuple(o for o in column.options if o in found.values()))
