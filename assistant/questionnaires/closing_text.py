"""What a person is told at the end of a run."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from askfew.assistant.config.phrases import Phrases
from askfew.assistant.questionnaires.presenting import spoken
from askfew.policies.questionnaire.design import Answers
from askfew.policies.questionnaire.model.predictions import Outcome, Risk
from askfew.policies.questionnaire.model.shortlist import shortlist
from askfew.surveys.outcome_kinds import OutcomeKind, percent
from askfew.surveys.questionnaire import Questionnaire
from askfew.surveys.spelling import yes_or_no


@dataclass(frozen=True)
class Account:
    """One outcome in words: a sentence, and what follows from it.

    stands_alone: the sentence names what is predicted, and shows by itself how sure that is.
    """

    headline: str
    details: tuple[str | None, ...]
    stands_alone: bool = False


def closing_text(outcome: Outcome, answers: Answers, form: Questionnaire, phrases: Phrases) -> str:
    if outcome.parts:
        return _several(outcome.parts, form, phrases)
    if outcome.value is None:
        return phrases.no_outcome
    kind = form.outcome_kind
    account = _account(outcome, kind, phrases)
    first = [account.headline]
    if not account.stands_alone and not kind.text(outcome.value):
        first.append(phrases.outcome_name.format(name=kind.name))
    if not account.stands_alone and not outcome.sure:
        first.append(phrases.not_sure)
    reasons = [
        phrases.reason.format(
            question=form.questions[name].text,
            answer=spoken(answers[name], form.questions[name], phrases),
        )
        for name in outcome.reasons
    ]
    why = "\n".join([phrases.reasons, *reasons]) if reasons else None
    return _joined("\n\n", [" ".join(first), *account.details, why])


def _several(parts: Mapping[str, Outcome], form: Questionnaire, phrases: Phrases) -> str:
    """A short paragraph for each. Reasons for all of them would bury the outcomes."""
    paragraphs, unsure = [phrases.outcomes], []
    for name, part in parts.items():
        kind = form.outcome_kinds[name]
        account = _account(part, kind, phrases)
        headline = account.headline
        if not account.stands_alone:
            headline = phrases.outcome_named.format(name=kind.name, outcome=headline)
            unsure += [] if part.sure else [kind.name]
        paragraphs.append(_joined("\n", [headline, *account.details]))
    if unsure:
        paragraphs.append(phrases.not_sure_of.format(names=", ".join(unsure)))
    return _joined("\n\n", paragraphs)


def _account(outcome: Outcome, kind: OutcomeKind, phrases: Phrases) -> Account:
    assert outcome.value is not None
    risk, many = outcome.risk, len(kind.classes) > 2
    listed = shortlist(outcome.probabilities or {}) if many else {}
    chance = _risk_sentence(risk, outcome, kind, phrases) if risk else None
    if risk and chance and (risk.raised or risk.label == outcome.value or not many):
        others = _others(listed, risk.label, kind, phrases)
        return Account(chance, (_risk_advice(risk, outcome, kind, phrases), others), True)
    if len(listed) > 1 and not outcome.sure:
        lines = (
            _joined(" ", [f"• {_candidate(label, odds, kind)}", _if_so(label, kind, phrases)])
            for label, odds in listed.items()
        )
        return Account(phrases.shortlist.format(name=kind.name), ("\n".join(lines), chance), True)
    others = _others(listed, outcome.value, kind, phrases)
    return Account(kind.headline(outcome, phrases), (kind.text(outcome.value), others, chance))


def _risk_sentence(risk: Risk, outcome: Outcome, kind: OutcomeKind, phrases: Phrases) -> str:
    probability, usual = percent(risk.probability), percent(risk.usual)
    if risk.raised and probability != usual:
        phrase = phrases.risk_higher
    elif risk.label == outcome.value:
        phrase = phrases.risk_flagged
    else:
        phrase = phrases.risk_usual if probability == usual else phrases.risk_lower
    subject = _subject(risk.label, kind, phrases)
    return phrase.format(outcome=subject, probability=probability, usual=usual)


def _subject(value: str, kind: OutcomeKind, phrases: Phrases) -> str:
    """What the risk is a risk of. A label such as "1" or "No" means nothing without the name."""
    label = kind.label(value)
    side = yes_or_no(label) if all(yes_or_no(kind.label(c)) for c in kind.classes) else None
    if side == "yes" and not kind.name.endswith("?"):
        return phrases.risk_of.format(outcome=kind.name)
    if side or yes_or_no(label) or len(label) == 1 or not any(map(str.isalpha, label)):
        answer = {"yes": phrases.yes, "no": phrases.no}.get(side or "", label)
        return phrases.risk_of_answer.format(answer=answer, name=kind.name)
    return phrases.risk_of.format(outcome=label)


def _risk_advice(risk: Risk, outcome: Outcome, kind: OutcomeKind, phrases: Phrases) -> str | None:
    """A raised risk never gets the advice for those who are well, though most of them are."""
    if risk.raised and risk.label != outcome.value:
        return _if_so(risk.label, kind, phrases)
    return kind.text(str(outcome.value))


def _others(
    listed: Mapping[str, float], told: str | float, kind: OutcomeKind, phrases: Phrases
) -> str | None:
    others = [_candidate(label, odds, kind) for label, odds in listed.items() if label != told]
    return phrases.also_possible.format(outcomes=", ".join(others)) if others else None


def _candidate(value: str, probability: float, kind: OutcomeKind) -> str:
    return f"{kind.label(value)} ({percent(probability)})"


def _if_so(value: str, kind: OutcomeKind, phrases: Phrases) -> str | None:
    advice = kind.text(value)
    return advice and phrases.if_so.format(advice=advice)


def _joined(separator: str, texts: Iterable[str | None]) -> str:
    return separator.join(filter(None, texts))
