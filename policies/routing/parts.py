"""The parts of a score, in plain words."""

RULING = "example or label"
NAME = "in-house name"
PART_MEANINGS = {
    "base rate": "How likely it is before the query is read.",
    "similar queries": "How near the query is to examples, labels and past queries that fit it.",
    "similar queries of another intent": "The similar queries have another intent than its bid.",
    "similar failures": "People turned it down on similar queries, or nothing covered those.",
    "typical query": "How near the query is to the average of the entry's queries.",
    "few examples": "An entry with few known queries need not be as near.",
    "topic": "How far the query has what sets its queries apart from the others'.",
    "words": "How much commoner the query's words are in its queries than in the others'.",
    "similar queries of the skill": "Similar queries are known to be this skill's, with no entry.",
    "own search": "How likely the skill's own search found this entry.",
    "confidence": "The confidence of the skill's bid.",
    "certainty": "How near that confidence is to all or nothing.",
    "relevance of the reply": "How near the reply that the skill offered is to the query.",
    "unusual confidence": "How much more confident the skill is than it usually is.",
    "newcomer": "A bonus for a skill on trial, which fades as it answers.",
    "newcomer's confidence": "A skill on trial is taken at its word for a while.",
    NAME: "People at one address sent queries with the same unknown word here.",
    "expected reward": "The rating that the skill's regression expects for this query.",
    "exploration": "A bonus for having had little feedback on queries like this one.",
    RULING: "An example or a label with the same wording settles it.",
}
