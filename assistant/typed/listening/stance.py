"""Whether a clause states what a question asks about, and whether it affirms or denies it."""

from itertools import pairwise

from askfew.assistant.typed.listening.comparison import ClauseMatch
from askfew.assistant.typed.numerals import as_cardinals
from askfew.assistant.typed.sentence import stem


def doubts(comparison: ClauseMatch, row: int) -> dict[str, bool]:
    """The ways in which the clause is no plain statement. Any of them rules out a sure reading."""
    claims, clause = comparison.claims, comparison.clause
    claim, asked = claims.all[row], claims.all[claims.owner[row]].wording
    question = claim.question
    marks = clause.marks - (asked.marks - {"questions", "requests"})
    wishes = bool(marks & {"wishes", "requests"}) and "wishes" not in asked.marks
    # "I want a refund" picks an option, while "I want to retire" is not yet "Retired".
    pairs = pairwise(t for t in clause.tokens if t not in ("be", "a", "an"))
    follows_to = any(lead == "to" and word in comparison.matched(row) for lead, word in pairs)
    ever = claims.reader.has(asked.tokens, "ever")
    return {
        "aside": _is_aside(comparison, row),
        "someone_else": _is_about_someone_else(comparison, row),
        "past": ("past" in marks or _is_past_tense(comparison, row)) and not ever,
        "supposed": "suppositions" in marks,
        "asks": "questions" in marks,
        "wishes": wishes and (claim.option is None or follows_to) and question.kind != "number",
    }


def yes_or_no(comparison: ClauseMatch, row: int) -> tuple[str, bool]:
    """The answer that the clause would give to a yes/no question, and whether that is plain."""
    clause, asked = comparison.clause, comparison.claims.all[row].wording
    reader = comparison.claims.reader
    faults = (span for name, span in reader.segment(clause.tokens, "faults") if name)
    asks_amiss = "faults" in asked.marks
    asks_fine = "fine" in asked.marks or asked.tokens[:1] == ("can",)
    unable = reader.has(clause.tokens, "inabilities")
    turned = not asks_amiss and any(span[-1] not in comparison.matched(row) for span in faults)
    turned |= any(
        pair == (word, "free") for pair in pairwise(clause.tokens) for word in asked.content
    )
    if asks_amiss and clause.denies and "faults" not in clause.marks:
        # To "Do you have trouble sleeping?", "I can't sleep" is a yes and "no insomnia" a no.
        agrees = "fine" in clause.marks or unable
        plain = agrees or "absences" in clause.marks
    elif unable and not (asks_fine or comparison.literal[row]):
        agrees, plain = True, False  # "I can't sleep" is insomnia.
    elif ends_well(comparison) and not asks_fine:
        agrees, plain = clause.denies, asks_amiss
    else:
        # "I lost the receipt" is a no, but "trouble with a cough" is a yes.
        turns = turned and (asks_fine or "with" not in clause.tokens)
        agrees = (clause.denies + turns + comparison.opposes(row)) % 2 == 0
        plain = (asks_fine or not turned) and (
            asks_fine or comparison.negates(row) == clause.denies
        )
    # Both "yes" and "no" may agree with "Can't you sleep?".
    negative = {*asked.negated} & {*comparison.matched(row)} or comparison.cover[row] < 0.5
    plain &= "unsettled" not in clause.marks and not (asked.denies and negative)
    plain &= (
        not comparison.opposes(row) or len(asked.content) == 1
    )  # Else it may be both hot and cold.
    return "yes" if agrees else "no", plain


def picks(comparison: ClauseMatch, row: int) -> bool | None:
    """Whether the clause is for an option or against it. None if that is unclear."""
    claims, clause = comparison.claims, comparison.clause
    option, asked = claims.all[row].wording, claims.all[claims.owner[row]].wording
    numbers = {token for token in as_cardinals(option.tokens) if token.isdecimal()}
    if comparison.opposes(row) or not numbers.issubset(as_cardinals(clause.tokens)):
        return False
    if option.denies:
        plain = clause.denies and "unsettled" not in clause.marks - option.marks
        return plain or (None if clause.denies or not comparison.matched(row) else False)
    unable = claims.reader.has(clause.tokens, "inabilities")
    named_first = not {*clause.negated[:1]}.isdisjoint(comparison.matched(row))
    if unable and ("faults" in option.marks or not named_first):
        return True  # "It won't open in Firefox"
    if "faults" in asked.marks and clause.denies:
        # Asked for the trouble, "no internet" names it, and "not the screen" does not.
        absent = "absences" in clause.marks
        if "faults" in clause.marks or (named_first and not absent and not unable):
            return False
        if not (absent or unable or comparison.matched(row)):
            return None
        is_open = claims.all[row].question is comparison.asking
        return True if is_open or not absent else None  # Unasked, "no leak" may rule one out.
    if comparison.negates(row):
        return False if comparison.matched(row) else None
    if ends_well(comparison) and "fine" not in option.marks:
        return False if "faults" in asked.marks else None
    unsettled = "unsettled" in clause.marks and comparison.cover[claims.owner[row]] < 0.3
    return None if unsettled or (clause.denies and "faults" in clause.marks) else True


def ends_well(comparison: ClauseMatch) -> bool:
    """Whether it is like "my knee is fine", and not like "I smoke as well"."""
    reader, tokens = comparison.claims.reader, comparison.clause.tokens
    return any(name == "fine" for name, _ in reader.segment(tokens, "fine", "joiners")[-1:])


def _is_aside(comparison: ClauseMatch, row: int) -> bool:
    """Whether it is like "book me a hotel", which in the middle of a run is meant for a skill."""
    claims, marks = comparison.claims, comparison.clause.marks
    asked = claims.all[claims.owner[row]]
    if "wishes" in marks and asked.question is comparison.asking:
        names_option = claims.all[row].option is not None and comparison.literal[row] >= 0.5
        return not (names_option or "wishes" in asked.wording.marks)
    return bool(comparison.asking and marks & {"wishes", "requests", "orders"})


def _is_past_tense(comparison: ClauseMatch, row: int) -> bool:
    """Whether "Do you smoke?" or "Are you ill?" meets "I smoked" or "I was ill"."""
    claim, tokens = comparison.claims.all[row], comparison.clause.tokens
    if claim.option is not None or claim.wording.tokens[:2] not in (("do", "you"), ("are", "you")):
        return False
    inflected = any(
        w.endswith("ed")
        and w not in claim.wording.tokens
        and stem(w) in map(stem, claim.wording.content)
        for w in comparison.matched(row)
    )
    return inflected or not {("i", "had"), ("i", "was"), ("i", "did")}.isdisjoint(pairwise(tokens))


def _is_about_someone_else(comparison: ClauseMatch, row: int) -> bool:
    claims, clause = comparison.claims, comparison.clause
    claim, asked = claims.all[row], claims.all[claims.owner[row]].wording
    if clause.subject == "others":
        theirs = asked.subject in ("others", "anyone") or (
            claims.about_others and not asked.subject
        )
        theirs |= "it" in asked.tokens and "it" in clause.tokens  # "My son spilled tea on it"
        # "My dog" may itself be the answer.
        named = claims.reader.has(claim.wording.content, "others")
        return not theirs and not (named and claims.reader.has(comparison.matched(row), "others"))
    own = clause.subject == "speaker" and not claims.reader.has(clause.tokens, "others")
    return own and asked.subject == "others" and claim.option is None
