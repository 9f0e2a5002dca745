"""The natural order of a question's options, where their words give one."""

import re
from collections.abc import Callable, Sequence

from askfew.surveys.spelling import fold

_LADDERS = [
    "never|almost never|very rarely|rarely,seldom|occasionally|sometimes|about half the time"
    "|often,frequently|very often,usually,most of the time|almost always|always",
    "never|yearly,annually,once a year|quarterly|monthly,once a month|a few times a month"
    "|weekly,once a week|a few times a week,several times a week|daily,every day,once a day",
    "not at all|several days|more than half the days|nearly every day",
    "not at all,none|a little,a little bit,slightly|somewhat|moderately,a moderate amount"
    "|quite a bit,quite a lot|a lot,very,very much|extremely,a great deal,completely",
    "none,no,absent|minimal|mild,slight,minor|moderate|severe,major|very severe|extreme,critical",
    "none|very low|low|below average|medium,moderate,normal,average,mid,med|above average|high"
    "|very high|urgent,critical",
    "terrible,awful|very poor,very bad|poor,bad|below average|fair,average,ok,okay,neutral"
    "|above average|good|very good,great|excellent|outstanding",
    "much worse|worse,somewhat worse|the same,about the same,same|better,somewhat better"
    "|much better",
    "definitely not|probably not|might or might not,maybe|probably,probably yes"
    "|definitely,definitely yes",
    "tiny,xs|small|medium|large,big|huge,xl,very large",
    "beginner,novice|basic|intermediate|advanced|expert",
    "less than high school,less than high school degree,primary|high school,high school degree,"
    "secondary|some college,some college or associate degree|bachelor,bachelor's,bachelor degree,"
    "bachelor's degree|master,master's,master's degree,graduate degree|phd,doctorate",
    "january,jan|february,feb|march,mar|april,apr|may|june,jun|july,jul|august,aug|september,sep"
    "|october,oct|november,nov|december,dec",
    "monday,mon|tuesday,tue|wednesday,wed|thursday,thu|friday,fri|saturday,sat|sunday,sun",
    "nie|selten|manchmal,gelegentlich|oft,häufig|sehr oft|immer",
    "jamais|rarement|parfois|souvent|toujours",
    "nunca|casi nunca,rara vez|a veces|a menudo,casi siempre|siempre",
]
_RUNGS = [
    {word: rung for rung, words in enumerate(ladder.split("|")) for word in words.split(",")}
    for ladder in _LADDERS
]
_DEGREES = {"slightly": 1, "a little": 1, "somewhat": 2, "fairly": 2, "moderately": 3, "mostly": 3}
_DEGREES |= {"": 4, "quite": 4, "very": 5, "strongly": 6, "extremely": 6, "completely": 7}
_POLAR = re.compile(
    rf"(?:(?P<degree>{'|'.join(filter(None, _DEGREES))}) )?"
    r"(?P<against>not at all |not very |not so |not |dis|un)?(?P<stem>[a-z]+)"
)
_MIDDLE = re.compile(r"neither .*|neutral|undecided|.*\(neutral\)")
_OFF_SCALE = re.compile(
    r".*\bn/?a\b.*|not applicable|other.*|unknown|unsure|not sure|no opinion|unfamiliar.*"
    r"|.*(don't|do not) (know|understand).*|prefer not.*|none of (these|the above)|dna"
)
_RANGE = re.compile(
    r"(?P<below><|≤|lt-|under|below|less than|fewer than|up to)?"
    r"(?P<above>>|≥|gt-|over|above|more than)?=? ?[$€£]?"
    r"(?P<number>-?\d+(?:,\d{3})*(?:\.\d+)?)(?P<thousands>k\b)?(?P<rest>.*)"
)
_SPANS: dict[str, float] = {
    "minute": 1,
    "hour": 60,
    "day": 1440,
    "week": 10_080,
    "month": 43_800,
    "year": 525_600,
}


def arrange(options: Sequence[str]) -> tuple[tuple[str, ...], bool]:
    """The options in the order to show them, and whether all of them lie on one scale."""
    options = sorted(options, key=fold)
    aside = [option for option in options if _OFF_SCALE.fullmatch(fold(option))]
    scale = [option for option in options if option not in aside]
    keys = [fold(option) for option in scale]
    rankers: list[Callable[[list[str]], Sequence[float] | None]] = [_ladder, _polar, _ranges]
    for ranker in rankers:
        if len(keys) > 1 and (ranks := ranker(keys)) and len(set(ranks)) == len(ranks):
            scale = [option for _, option in sorted(zip(ranks, scale, strict=True))]
            return (*scale, *aside), len(scale) > 2 and not aside
    return (*scale, *aside), False


def _ladder(keys: list[str]) -> list[int] | None:
    if sorted(keys) == ["no", "yes"]:
        return [key == "no" for key in keys]
    ladders = (rungs for rungs in _RUNGS if all(key in rungs for key in keys))
    return next(([rungs[key] for key in keys] for rungs in ladders), None)


def _polar(keys: list[str]) -> list[float] | None:
    """Degrees of one word and of its opposite, such as "very unlikely" to "very likely"."""
    ranks, stems = [], set()
    for key in keys:
        if _MIDDLE.fullmatch(key):
            ranks.append(0.0)
        elif match := _POLAR.fullmatch(key):
            stems.add(match["stem"])
            against = {None: 1, "not at all ": -2, "not very ": -0.5, "not so ": -0.5}
            ranks.append(_DEGREES[match["degree"] or ""] * against.get(match["against"], -1))
        else:
            return None
    return ranks if len(stems) == 1 else None


def _ranges(keys: list[str]) -> list[float] | None:
    """Options that start with a number, such as "18-29", "over 60" or "1 - Poor"."""
    ranks = []
    for key in keys:
        match = _RANGE.fullmatch("0" if key in ("none", "never") else key)
        if not match or re.match(r"[a-z]{3}", match["rest"]):
            return None
        span = next((size for word, size in _SPANS.items() if word in match["rest"]), 1)
        if re.search(r"\b(a|per) ", match["rest"]):
            span = 1 / span
        number = float(match["number"].replace(",", "")) * (1000 if match["thousands"] else 1)
        nudge = -1 if match["below"] else 2 if match["above"] else bool(match["rest"])
        ranks.append((number + nudge * 1e-6) * span)
    return ranks
