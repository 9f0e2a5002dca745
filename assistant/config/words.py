"""The words by which typed answers are understood. The config can replace each list."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from askfew.assistant.config import small_talk
from askfew.assistant.config.contrasts import CONTRASTS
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
    help: Phrases = _split(
        """help, help me, i need help, what can i say, what do i type, how does this work,
        what are my options, what do you mean, i don't understand, i don't understand the question,
        i'm confused, i'm lost, i'm stuck, can you explain, explain the question,
        how do i answer this, what should i write, what does that mean, instructions,
        what am i meant to say, i don't get the question, what are you asking"""
    )
    finish: Phrases = _split(
        """finish, i'm done, done, i'm finished, that's all, that's enough, enough questions,
        no more questions, give me the result, tell me the answer, show me my results,
        skip the rest, skip to the end, get to the point, wrap it up, that's all i know,
        what's your best guess, what's the verdict, finish with what you have,
        just tell me what it is, just tell me what the problem is, what's wrong then"""
    )
    leave: Phrases = _split(
        """leave, stop asking me questions, stop asking, leave me alone, get me out of here,
        i don't want to do this, i don't want to continue, i don't want to answer any more,
        i give up, go away, end this, make it stop, i want out, i'm not interested,
        i don't have time for this, how do i get out of this, quit asking me things,
        no more of this, get lost"""
    )
    """These three are samples of commands. To leave is to cancel, after being asked."""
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
        instead of, apart from, anything but, everything but, all but, less than, opposite,
        used to, formerly, former, ex, non, un, dis"""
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

    # The lists below are for reading whole messages.
    function_words: Phrases = _split(
        """a, an, the, i, i'm, i've, i'd, me, my, mine, myself, you, your, yours, you're, we, us,
        our, we've, it, it's, its, itself, he, he's, him, his, she, she's, her, they, them, their,
        they're, this, that, that's, these, those, there, there's, here, am, is, are, was, were, be,
        been, being, have, has, had, having, do, does, did, get, gets, got, getting, can, could,
        will, would, shall, should, of, in, on, at, for, to, with, by, from, into, as, about, or,
        any, anything, some, something, such, what, which, who, how, when, where, why, many, much,
        very, really, quite, just, too, also, still, now, ever, currently, lately, recently, please,
        thanks, hi, hello, hey, yes, yeah, oh, wait,
        actually, like, feel, feeling, keep, keeps, kind, type, sort,
        worried about, afraid of, scared of"""
    )
    breaks: Phrases = _split(
        "and, but, so, because, though, although, however, whereas, plus, which, that, who, then"
    )
    """Where a new clause begins."""
    absences: Phrases = _split("no, without, nothing, nobody, no one, neither, zero, non")
    """Negations that bear only on the words after them."""
    catch_alls: Phrases = _split("other, others, something else, none of these, none of the above")
    """Options which show that their list is not complete."""
    degrees: Phrases = _split("very, much, many, often, always, every, only, just, a lot, usually")
    """What leaves a negation half true, as in "I don't smoke much"."""
    inabilities: Phrases = _split("can't, cannot, can not, couldn't, won't")
    faults: Phrases = _split(
        """trouble, problem, problems, issue, issues, complaint, difficulty, difficult, hard to,
        struggle, struggling, unable, fail, fails, failed, failing, refuse, refuses, refused, stop,
        stops, stopped, quit, gave up, given up, lost, loss, lack, missing, broken, wrong, badly,
        hardly, barely, hate, dislike, threw away, expired, overdue, ended, turned off,
        switched off, ran out, run out"""
    )
    fine: Phrases = _split("fine, ok, okay, normal, normally, well, good, works, working, properly")
    """What says that a thing is amiss or is not, with no negation."""
    contrasts: Phrases = _split(CONTRASTS)
    """Scales such as "hot warm / cold cool", whose grades rule each other out."""
    speaker: Phrases = _split("i, i'm, i've, i'd, we, we've, mine, you, you're")
    others: Phrases = _split(
        """he, he's, his, she, she's, her, wife, husband, partner, girlfriend, boyfriend, spouse,
        mother, mum, mom, father, dad, parent, parents, son, daughter, child, children, kid, kids,
        baby, toddler, brother, sister, aunt, uncle, cousin, grandma, grandmother, grandpa,
        grandfather, family, relative, friend, friends, colleague, colleagues, coworker, boss,
        neighbour, neighbor, neighbours, neighbors, roommate, flatmate, patient, pet, animal, dog,
        cat, someone else, everyone else, other people"""
    )
    anyone: Phrases = _split("anyone, anybody, someone, somebody")
    """Whom a clause or a question is about."""
    past: Phrases = _split(
        """used to, formerly, former, ex, previously, years ago, year ago, last year, in the past,
        back then, as a child, as a kid, when i was, went away, gone away, cleared up, is gone,
        has gone, is over, is better"""
    )
    ever: Phrases = _split("ever, before, ago, since, history, did, was, were")
    """What puts a clause in the past, and what makes a question ask about the past."""
    suppositions: Phrases = _split(
        """if, unless, whether, in case, might, may be, may have, could be, could have, maybe,
        perhaps, possibly, suppose, wonder, wondering, not sure, don't know, no idea, unsure,
        thought, doubt, worried, afraid, scared, risk, almost, nearly, hope, avoid, prevent"""
    )
    wishes: Phrases = _split(
        """want, wants, need, needs, like to, would like, i'd like, you like, wish, trying to,
        plan to, planning, going to, thinking of, thinking about, should, will, let me, goal, aim,
        purpose"""
    )
    questions: Phrases = _split(
        """how, what, what's, when is, when do, when does, when can, when will, where, where's, who,
        who's, is it, is there, is this, is that, is my, is the, is a, are there, are you, am i,
        do i, do you, do we, does it, does the, does my, did i, could it, could this, could my,
        should i, will i, will it, will you, would, tell me, show me"""
    )
    """What is only supposed, what is wished for, and how a question begins."""
    objects: Phrases = _split("me, us, my, our, a, an, the")
    """What follows the verb of an order, as in "book me a hotel"."""
    afterthoughts: Phrases = _split("actually, wait, sorry, no, hang on, on second thought")
    """After an outcome, a message corrects an answer only if these or `corrections` open it."""
    corrections: Phrases = _split(
        """oops, whoops, i meant, meant, i mean, i meant to say, correction, my mistake, my bad,
        typo, wrong, incorrect, not right, not correct, not what i said, i said, scratch that,
        make that, change that to, should be, should have been"""
    )
    """What says that an earlier answer is wrong."""

    def __hash__(self) -> int:
        # Words are a key of every cache in typed/, and to hash all the lists is slow.
        return hash((self.language, self.yes[:1]))


ENGLISH = Words()
