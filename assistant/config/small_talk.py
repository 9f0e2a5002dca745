"""Model-written samples of what people say that is not a query. `words` can replace each list."""

HELLO = """hello, hi, hey, hello there, hi there, hey there, good morning, good afternoon,
good evening, good day, hiya, howdy, greetings, yo, hello again, how are you, how's it going,
what's up, is anyone there, hi bot, start, /start, /get_started, 👋"""

TOPICS = """what can you do, help, menu, topics, options, what can you help me with,
what can I ask you, what do you know about, what topics do you cover, what are you for,
how can you help, can you help me, I need help, I have a question, what are my options,
show me the topics, what kind of questions can you answer, how does this chat work,
who are you, what are your capabilities, what else can you do, I don't know what to ask"""

GOODBYE = """bye, goodbye, bye bye, bye for now, see you, see you later, see ya,
talk to you later, good night, goodnight, have a nice day, take care, cya, I have to go,
gotta go, that's all for now, that's all for today, no more questions, nothing else, I'm done,
farewell, catch you later,
that's all, that's everything"""

OKAY = """ok, okay, k, alright, all right, right, sure, fine, yes, yeah, yep, I see, hmm, oh,
ah, ugh, well, noted, will do, fair enough, interesting, never mind, no thanks, no thank you,
no worries, no problem, sorry, lol, one moment,
thanks anyway"""

THANKS = """thanks, thank you, thanks a lot, thank you very much, many thanks, thx, ty, ta,
cheers, great, perfect, got it, cool, nice, awesome, brilliant, excellent, lovely, understood,
spot on, that helps, that helped, that's helpful, very helpful, that's useful, that worked,
it works now, that did it, that did the trick, that solved it, problem solved, that fixed it,
all sorted, that answers my question, that's what I needed, that's what I was looking for,
exactly what I wanted, just what I wanted to know, that's it, that's the one, that's right,
that's correct, that makes sense, that clears it up, good to know, good answer, well done,
much appreciated, I appreciate it, thanks for your help, thanks for the information,
you've been a great help, you're a lifesaver, you're the best, sounds good, found it,
that's clear now, that's great, nice one, you're a star, ok thanks, great thanks,
thanks that helps, that's everything I needed, can't thank you enough, not bad, 🙏, 👍"""

OBJECTION = """no, nope, wrong, incorrect, wrong answer, that's wrong, that's incorrect,
that's not right, that's not it, not that, not that one, not quite, not really, not even close,
that's not what I asked, not what I asked for, I didn't ask that, I didn't ask about that,
that's not what I meant, that's not what I'm looking for, not what I wanted,
that's not what I need, that wasn't my question, that doesn't answer my question,
you didn't answer my question, that doesn't help, that didn't help, not helpful, unhelpful,
useless, that's no use, no good, that didn't work, that doesn't make sense,
that makes no sense, that's irrelevant, not relevant, that's unrelated,
that has nothing to do with my question, what has that got to do with it, that's off topic,
way off, you misunderstood, you misunderstood me, you don't understand,
you didn't understand my question, you got it wrong, you're not listening,
you missed the point, I meant something else, I asked something else,
I was asking about something different, that's the wrong thing, bad answer, try again,
read my question again, huh, nonsense, that's not the answer I was after,
that's not the information I need, that has nothing to do with what I said,
that doesn't answer anything, that doesn't apply to me, that's not related to my question,
you answered a different question, that's a different subject, useless bot, thanks for nothing,
thanks but that's not it, still not right, wrong again, 👎"""
