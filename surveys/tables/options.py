"""The options of a question, found in its cells and matched against them."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import combinations, pairwise

from askfew.surveys.spelling import fold, key_of
from askfew.surveys.tables.cells import Cells
from askfew.surveys.tables.limits import MAX_OPTIONS
from askfew.surveys.tables.numbers import is_gap
from askfew.surveys.tables.scales import arrange
from askfew.surveys.tables.screening import are_names_or_ids, holds_contact

SHORT_LIST = 60
OTHER = "Other"
_JOINERS = ";|,"
_LONGEST_SCALE = 12
_ENOUGH_PEOPLE = 5
_LEAST_ALONE = 0.6
_QUOTED = r"\"[^\"]*\"|'[^']*'"
_ARRAY = re.compile(rf"\[((?:{_QUOTED})(, ?)?)*\]")


def plain_code(text: str) -> str:
    """A number that stands for an option, as 2 rather than 2.0. Leading zeros are part of it."""
    return text if re.fullmatch(r"0\d+", text) else key_of(text)


def tally(texts: Iterable[tuple[str, int]]) -> dict[str, int]:
    """The number of rows for each answer, under its commonest spelling."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text, count in texts:
        if count and not is_gap(text):
            spellings[key_of(text)][text] += int(count)
    return {
        min(seen, key=lambda text: (-seen[text], not text.istitle(), text)): seen.total()
        for seen in spellings.values()
    }


def answers_in(cells: Cells) -> dict[str, int]:
    return tally(zip(cells.texts, cells.counts.tolist(), strict=True))


def common(counts: Mapping[str, int], headers: Collection[str] = ()) -> list[str]:
    """The answers that are options, and not something that somebody wrote in. Commonest first.

    `headers` has the keys of the table's own names for things, which give nobody away.
    """
    rare = {answer for answer, count in counts.items() if count == 1}
    mostly_once = len(rare) > max(1, sum(counts.values()) / 2)
    if len(rare) > SHORT_LIST:  # Among so many write-ins, some are the same by chance.
        rare = {answer for answer, count in counts.items() if count < _ENOUGH_PEOPLE}
    elif not mostly_once and len(counts) <= _LONGEST_SCALE and arrange(list(counts))[1]:
        rare = set()  # The ends of a scale.
    elif not mostly_once and len(rare) <= 2:
        spaces = max((answer.count(" ") for answer in counts.keys() - rare), default=0)
        rare = {answer for answer in rare if answer.count(" ") > max(1, min(spaces, 5))}
    kept = [a for a in counts if (a not in rare or key_of(a) in headers) and not holds_contact(a)]
    return sorted(kept, key=lambda answer: (-counts[answer], fold(answer)))[:MAX_OPTIONS]


def are_options(kept: Sequence[str], counts: Mapping[str, int]) -> bool:
    """Whether the common answers make a question. A long list must show more than a short one."""
    rows = sum(counts.values())
    if sum(counts[answer] for answer in kept[:SHORT_LIST]) >= 0.7 * rows:
        return True
    shared = sum(counts[answer] for answer in kept if counts[answer] >= _ENOUGH_PEOPLE)
    return shared >= 0.8 * rows and not are_names_or_ids(kept)


def ticks_in(answers: Mapping[str, int], insist: bool = False) -> dict[str, int] | None:
    """The boxes ticked, with their counts, if the answers are lists like "Cough;Fever"."""
    if answers and all(map(_ARRAY.fullmatch, answers)):
        return tally((tick, rows) for answer, rows in answers.items() for tick in _items(answer))
    for joiner in _JOINERS:
        if not any(joiner in answer for answer in answers):
            continue
        lists = _rejoined({answer: answer.split(joiner) for answer in answers}, joiner)
        ticks = tally((t, answers[answer]) for answer, items in lists.items() for t in items)
        alone = {key_of(items[0]) for items in lists.values() if len(items) == 1}
        several = [items for items in lists.values() if len(items) > 1]
        reused = max((len(alone & set(map(key_of, items))) for items in several), default=0)
        combined = len(answers) >= 2 * len(ticks)
        if joiner == ",":  # Also in plain options: "Yes", "Yes, often", "No", "No, never".
            listed = reused > 1 or (combined and len(set(map(len, lists.values()))) > 1)
        else:
            listed = reused > 0 or combined
        if insist or listed:
            return ticks
    return _spaced_ticks(answers, insist) or (dict(answers) if insist else None)


def _spaced_ticks(answers: Mapping[str, int], insist: bool) -> dict[str, int] | None:
    """The boxes of lists like "tap well", as ODK writes them.

    Options of several words share words too ("North", "East", "North East"). What shows a list
    is three words that each stand alone, and each beside both of the others.
    """
    lists = {answer: answer.split() for answer in answers}
    ticks = tally((word, answers[answer]) for answer, words in lists.items() for word in words)
    alone = {key_of(answer) for answer, words in lists.items() if len(words) == 1}
    several = [alone.intersection(map(key_of, words)) for words in lists.values()]
    if insist:
        return ticks if len(ticks) < len(answers) or max(map(len, several), default=0) > 1 else None
    usual = sum(count for tick, count in ticks.items() if key_of(tick) in alone)
    if len(alone) > SHORT_LIST or usual < _LEAST_ALONE * sum(ticks.values()):
        return None
    beside = {word: set().union(*(keys for keys in several if word in keys)) for word in alone}
    pairs = ((a, b) for a, b in combinations(alone, 2) if a in beside[b])
    return ticks if any(beside[a] & beside[b] - {a, b} for a, b in pairs) else None


def joiners_of(texts: Iterable[str], options: Iterable[str]) -> str:
    """What may stand between the ticks of these cells: a space only where nothing else does."""
    spaced = not any(" " in option for option in options)
    return " " if spaced and not re.search(rf"[{_JOINERS}\[]", "".join(texts)) else _JOINERS


def _items(array: str) -> list[str]:
    """The texts in a list as databases and pandas write it: ["Cough", "Fever"]."""
    return [item[1:-1] for item in re.findall(_QUOTED, array)]


def _rejoined(lists: dict[str, list[str]], joiner: str) -> dict[str, list[str]]:
    """Mend options that hold a comma themselves: their pieces never occur apart."""
    uses = Counter(fold(piece) for pieces in lists.values() for piece in pieces)
    pairs = Counter(pair for pieces in lists.values() for pair in pairwise(map(fold, pieces)))
    mended = {}
    for answer, pieces in lists.items():
        items = pieces[:1]
        for before, piece in pairwise(pieces):
            first, second = fold(before), fold(piece)
            if joiner == "," and uses[first] == uses[second] == pairs[first, second]:
                items[-1] += joiner + piece
            else:
                items.append(piece)
        mended[answer] = [item.strip() for item in items if item.strip()]
    return mended


def split_ticks(text: str, options: Mapping[str, str], joiners: str) -> tuple[set[str], bool]:
    """The options (by key) that a list names, and whether it names anything else."""
    text = ";".join(_items(text)) if _ARRAY.fullmatch(text) else text
    pieces = re.split(f"([{joiners}])", text)
    found, stray, at = set(), False, 0
    while at < len(pieces):
        ends: Sequence[int] = range(min(len(pieces), at + 21), at, -2)
        end = next((end for end in ends if key_of("".join(pieces[at:end])) in options), None)
        if end:
            found.add(options[key_of("".join(pieces[at:end]))])
        stray |= not end and not is_gap(pieces[at])
        at = (end or at + 1) + 1
    return found, stray
