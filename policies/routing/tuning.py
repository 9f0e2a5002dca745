"""Every setting of the default algorithm, and of the rule that acts on its chances.

docs/figures/routing.md says how they were chosen, and what each part buys.
"""

# Answer, ask or abstain
SURE = 0.68
"""The chance from which a target answers without a menu."""
CAUTION = 1.8
"""Entries found by their examples must together reach this many times `abstain_below`."""
ON_MENU = 0.03
"""The chance that earns a place on a menu."""
RELATED, PLAUSIBLE = 0.2, 0.01
"""What earns a place among the next best: these odds against "none of them", and this chance
given that the first choice is wrong."""
LIKELY = 1 / 3
"""The chance from which a target counts as a query's established route."""
NEAR_TIE, CONFIDENCE_TIE = 0.4, 0.1
"""The gaps within which a skill is sampled: in log odds, and in shadow mode in confidence."""
SHORTLIST = 10
"""Skills that are asked to bid."""
TRIAL, NOVELTY_HALVED = 200, 20
"""Answers after which a skill without examples must have proved itself, and has lost half of its
benefit of the doubt."""

# The weight of each feature before any feedback, for a skill as a whole, an entry, and an entry
# that its skill searched for. The last number is how far feedback may be expected to move it.
PRIORS = {
    "base rate": (-2.9, -6.1, 0.0, 0.5),
    "similar queries": (3.2, 1.0, 2.0, 0.7),
    "similar queries of another intent": (-0.7, 0, 0, 0.5),
    "similar failures": (-2.0, -2.0, -2.0, 0.7),
    "typical query": (0, 3.15, 0, 0.7),
    "few examples": (0, 1.2, 0, 0.5),
    "topic": (2.8, 3.0, 0, 1.0),
    "words": (0.7, 0.6, 0, 0.5),
    "similar queries of the skill": (0, 5.0, 3.0, 0.1),
    "own search": (0, 0, 0.87, 0.2),
    "confidence": (0.7, 0, 0, 0.7),
    "certainty": (0.4, 0, 0, 0.5),
    "relevance of the reply": (2.5, 0, 0, 0.7),
    "unusual confidence": (0.9, 0, 0, 0.4),
    "newcomer": (3.2, 0, 0, 0.1),
    "newcomer's confidence": (3.0, 0, 0, 0.1),
}
LEEWAY = (1.0, 0.5, 0.5)
"""The share of that movement which each of the three gets. Bots differ more than entries do."""
OWN_DEVIATION = 0.4
"""How far one skill's base rate may be expected to differ from the others'."""

# Cosines
UNRELATED = 0.25
"""Below it, two queries have nothing in common."""
ALIKE = 0.5
"""Above it, feedback on one query says something of another."""
COVERED = 0.45
"""From it, the nearest example or label speaks for a query."""
SHARP = 0.05
"""The width of the kernel that weighs neighbours."""
NEIGHBOURS = 32
"""Among examples and labels, and as many among turns."""
RIDGE, WORD_SMOOTHING = 1.0, 1.5

# Signals
ODDS = {"good": 40.0, "bad": 1 / 5, "thanks": 10.0, "objection": 1 / 5, "rephrasing": 1 / 2}
"""By how much each rating and remark multiplies the odds of a right answer, before any feedback."""
MAX_ODDS, MIN_RATING_ODDS = 50.0, 3.0
"""What a pick multiplies the odds by, and the most and the least that a rating can come to."""
ENGAGEMENT_EDGES = (0.0, 0.15, 0.4, 0.7)
ENGAGEMENT_RATIOS = (2.0, 1.5, 1.0, 0.7, 0.5)
"""How much likelier each band of engagement is after a wrong answer, before any feedback."""
MAX_ENGAGEMENT_ODDS = 9.0
"""The most by which one engagement moves the odds: the bound that Eq. 3 puts on it."""
SHARED_STRENGTH, SKILL_STRENGTH = 10.0, 40.0
"""The turns that it takes to outweigh those ratios, and for one skill to outweigh the others."""

# Lessons
LABEL_WEIGHT = 3.0
"""In examples."""
TEMPER = 0.8
"""Softens the chances behind a lesson, or neighbours that merely agree would drown out feedback."""
HEARD = 1 / 3
"""The least prior chance that is granted to what a person says outright."""
RUNNER_UP = 0.3
"""Discounts a lesson in favour of a target that got no feedback itself."""
GROWTH, MAX_PERIOD, URGENCY = 0.1, 128, 8
"""A review is due when the turns have grown by a share, or by so many. A correction counts for
several."""
REVISITS = 320
"""Turns whose features are computed afresh in one review: the new ones, then the stalest."""

# Whose word counts
CAPACITY, PER_SENDER, PER_TEXT = 4000, 30, 8
"""Turns that are remembered: in all, of one person, and with one wording."""
QUORUM, BUSY, PER_RATER = 5, 3, 15
"""A rater with over BUSY times the turns of the QUORUM-th busiest needs another's agreement. Only
the latest PER_RATER turns of anyone count."""
OTHERS_HEARD = 10
"""Turns from elsewhere, after which a network is one rater also on a skill without examples."""
NAME_VOTES = 3
"""Conversations that must agree before one network teaches a name."""
NAME_ODDS = (9.0, 0.6)
"""The odds that such a name gives its target: as a rule, and where another would have answered."""

# Drift
ALARM = 12.0
"""In log-likelihood: a steady skill passes it about once in e^12 of its turns."""
REMAINING = 0.15
"""The share of its former successes that a changed skill is supposed to keep."""
UNPOPULAR = 0.4
"""The share of bad ratings that a skill may get for right answers, and still count as steady."""
PER_SOURCE, SPAN = 2, 2000
"""The turns that one person or network counts for, and the latest turns that are looked at."""
DOUBTED = 0.001
"""The share of their weight left to a changed skill's examples, until feedback bears them out."""
