"""The words by which typed answers are understood. The config can replace each list."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from askfew.assistant.config import small_talk
from askfew.inputs.yaml_files import Section

Language = Literal["da", "de", "en", "es", "fr", "it", "nl", "pt"]


def _split(phrases: str) -> tuple[str, ...]:
    return tuple(phrase.strip() for phrase in phrases.split(","))


_YES = _split("👍, 👌, 🆗, ✅, ✔, ✓, ☑, :+1:, :thumbsup:, :white_check_mark:, :heavy_check_mark:")
_NO = _split("👎, ❌, ❎, ✖, ✗, ✘, 🚫, ⛔, 🙅, :-1:, :thumbsdown:, :x:")
EMOJI = {"yes": _YES, "no": _NO, "exclusions": _NO}
"""These belong to their lists in every language."""

Phrases = Annotated[
    tuple[str, ...], BeforeValidator(lambda value: _split(value) if type(value) is str else value)
]


class Words(Section):
    language: Language = "en"
    """Of numbers written as words, and of the decimal mark."""

    yes: Phrases = _split(
        """yes, y, yeah, yea, yeh, yep, yup, ya, yah, aye, ok, okay, sure, true, correct, right,
        affirmative, absolutely, definitely, certainly, indeed, exactly, of course, for sure,
        go ahead, go on, let's go, sounds good, all right, alright, uh huh, please do,
        agreed, i agree, you are right, you're right, you are correct, let's do it,
        that's what i meant, confirm, sure thing, yes sir, hell yes, hell yeah"""
    )
    no: Phrases = _split(
        """no, n, nope, nah, naw, nay, false, negative, wrong, incorrect, never, none, no way,
        not at all, not really, not yet, not now, not anymore, not any more, no longer,
        absolutely not, definitely not, certainly not, of course not, afraid not, not true,
        not right, not correct, not quite, not exactly, not always, uh uh, no sir,
        hell no, isn't right, isn't correct, isn't true, not the case, i disagree"""
    )
    openers: Phrases = _split(
        "ok, okay, right, all right, alright, sure, confirm, let's go, please do"
    )
    """A yes that may only open a sentence, as in "ok, the screen is black"."""
    probably: Phrases = _split(
        """probably, think so, guess so, believe so, suppose so, i guess, likely, mostly, usually,
        often, sometimes, kind of, kinda, sort of, a bit, a little, pretty sure, why not,
        no problem, no worries, no doubt"""
    )
    probably_not: Phrases = _split(
        """probably not, don't think so, do not think so, think not, guess not, don't believe so,
        doubt it, unlikely, rarely, hardly, hardly ever, not usually, not often, not much,
        not that i know, not that i know of, not that i can see, yeah right"""
    )
    echoes: Phrases = _split(
        """i do, i did, i am, i was, i have, i can, i will, it is, it does, it did, it was, it has,
        it can, it will, they are, they do, there is, there are, we do, we are, we have, always"""
    )
    """Short answers that mean yes, or no when negated."""

    skip: Phrases = _split(
        """skip, skip question, pass, next, next question, no answer, no comment, n/a,
        not applicable, rather not, rather not say, rather not answer, prefer not to say,
        prefer not to answer, don't want to say, don't want to answer"""
    )
    unknown: Phrases = _split(
        """not sure, unsure, not certain, uncertain, not really sure, not quite sure, not too sure,
        don't know, do not know, don't really know, dunno, idk, dk, no idea, no clue, not a clue,
        unknown, can't say, cannot say, can't tell, cannot tell, hard to say, who knows,
        can't remember, cannot remember, don't remember, do not remember, forgot,
        can't recall, don't recall, haven't checked, 🤷"""
    )
    none: Phrases = _split(
        """none, nothing, nil, neither, none of them, none of these, none of those,
        none of the above, none at all"""
    )
    all: Phrases = _split("all, everything, all of them, all of these, all of the above")
    done: Phrases = _split(
        """done, all done, finished, that's all, that is all, that's it, that is it,
        that's everything, that is everything, nothing else, nothing more, no more, no others"""
    )
    """What ends a list of options."""

    back: Phrases = _split(
        """back, go back, undo, previous, previous question, go back one, go back a question,
        change my answer, change my last answer"""
    )
    restart: Phrases = _split(
        "start over, restart, reset, start again, begin again, from the start"
    )
    cancel: Phrases = _split(
        "cancel, stop, quit, i quit, exit, abort, never mind, nevermind, forget it"
    )
    """These two drop answers, so only the first phrase of each is obeyed without asking."""
    resume: Phrases = _split("resume, continue, carry on, keep going, where were we")
    hello: Phrases = _split(small_talk.HELLO)
    topics: Phrases = _split(small_talk.TOPICS)
    goodbye: Phrases = _split(small_talk.GOODBYE)
    okay: Phrases = _split(small_talk.OKAY)
    thanks: Phrases = _split(small_talk.THANKS)
    objection: Phrases = _split(small_talk.OBJECTION)
    """These six are samples: what means the same as one of them counts too."""
    politeness: Phrases = _split(
        """please, pls, thanks, thank you, sorry, oops, oh, wait, actually, ok, okay, just, now,
        let's, let me, can i, can we, could i, could we, can you, i want to, i'd like to,
        i would like to, the questionnaire, this questionnaire, the survey, this survey,
        the questions"""
    )
    """What may stand around a command."""
    pronouns: Phrases = _split("it, this, that, this one, that one, this question")
    """What a command may point at, as in "skip it"."""

    negations: Phrases = _split(
        """not, no, never, none, neither, nor, cannot, can't, don't, doesn't, didn't, isn't, aren't,
        wasn't, weren't, ain't, haven't, hasn't, hadn't, won't, wouldn't, couldn't, shouldn't"""
    )
    exclusions: Phrases = _split(
        """but, except, without, hardly, barely, scarcely, far from, other than, rather than,
        instead of, apart from, less than, opposite, used to, formerly, former, ex, non, un, dis"""
    )
    """What turns an answer round without being a plain negation."""
    requests: Phrases = _split(
        """how, what, what's, when, when's, where, where's, who, who's, why, which, can i, can you,
        can we, could i, could you, do i, do you, do we, does it, does the, is it, is there,
        is my, are there, are you, am i, should i, will i, would you, may i, i need, i want,
        i'd like, i would like, tell me, show me, give me, send me, help, by the way, btw,
        hold on, hang on, one moment, one sec, 1 second"""
    )
    """How a question or a request begins."""
    filler: Phrases = _split(
        """i, i'm, i've, i'd, me, my, mine, we, we're, our, it, it's, its, that, that's, this,
        there, there's, they, they're, a, an, the, am, is, are, was, were, be, been, have, has,
        had, got, do, does, did, will, would, say, think, guess, believe, feel, pick, choose,
        select, prefer, use, go with, i'll, about, around, roughly, approximately, approx, circa,
        ish, or so, like, nearly, almost, exactly, just, only, currently, now, right now, today,
        still, already, actually, honestly, definitely, really, probably, maybe, perhaps,
        totally, well, so, um,
        uh, hmm, oh, ah, ok, okay, please, thanks, thank you, sorry, answer, of, in, on, at, for,
        to, with, total, any, old, tall, times, degrees, make it, meant, mean, ~, ≈, =, °"""
    )
    """Words that change nothing about an answer."""
    hedges: Phrases = _split(
        """almost, nearly, maybe, perhaps, i was, i'll be, will be, just a second, just a minute,
        in a minute"""
    )
    """Filler that makes an answer worth confirming."""
    joiners: Phrases = _split("and, also, plus, as well as, as well, too, both, &, +")


ENGLISH = Words()
