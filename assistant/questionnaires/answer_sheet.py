"""A run's answers, as they are given, heard, corrected and taken back."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from itertools import compress

from askfew.assistant.typed.readings import FoundAnswer
from askfew.policies.questionnaire.design import Design, Value
from askfew.policies.questionnaire.model.codebook import Codebook
from askfew.store.records import Answered, Run
from askfew.surveys.red_flags import RedFlag, RedFlags


@dataclass(frozen=True, slots=True)
class AnswerSheet:
    """Every change leaves the answers within the `ask_if` rules, the caller's own aside."""

    run: Run
    design: Design
    flags: RedFlags

    @property
    def values(self) -> dict[str, Value]:
        return {answer.question: answer.value for answer in self.run.answers}

    @property
    def own(self) -> dict[str, Answered]:
        """The person's own answers, which are the ones that they can change."""
        return {each.question: each for each in self.run.answers if not each.prefilled}

    @property
    def recent(self) -> dict[str, Value]:
        own = self.own
        return {name: own[name].value for name in self.run.recent if name in own}

    @property
    def shown(self) -> bool:
        """Whether the last message led to a line of what was understood."""
        return any(name in self.run.noted for name in self.run.recent)

    def news(self, findings: Iterable[FoundAnswer]) -> list[FoundAnswer]:
        """The findings that would change something. Only a red flag overrules the caller."""
        values, fixed = self.values, self.values.keys() - self.own.keys()
        return [
            each
            for each in findings
            if (each.question not in fixed or self.is_alarming(each))
            and values.get(each.question) != each.value
        ]

    def is_alarming(self, finding: FoundAnswer) -> bool:
        return self.flags.raised({finding.question: finding.value}) is not None

    def record(self, findings: Iterable[FoundAnswer], reply: Answered | None = None) -> list[str]:
        """Take what one message said. Returns the questions, but the reply's, that it settled."""
        run, before = self.run, self.values
        for each in self.news(findings):
            self._forget_pending(each.question)
            (run.waiting if each.sure else run.guesses)[each.question] = each.value
        self._apply_rules()
        if reply:
            self._forget_pending(reply.question)
            self._put(reply)
            self._apply_rules()
        changed = [name for name, value in self.values.items() if before.get(name, ...) != value]
        noted = [name for name in changed if not reply or name != reply.question]
        run.recent = (*noted, *([reply.question] if reply else ())) or run.recent
        run.noted = tuple(dict.fromkeys((*run.noted, *noted)))
        run.unchanged &= not (changed or reply)
        return noted

    def take_back(self, name: str) -> Answered:
        [answer] = (each for each in self.run.answers if each.question == name)
        self.run.answers.remove(answer)
        self._forget_pending(name)
        self._apply_rules()
        self.run.recent, self.run.unchanged = (), False
        self.run.noted = tuple(each for each in self.run.noted if each != name)
        return answer

    def raised(self) -> RedFlag | None:
        """A red flag counts even if it was heard before its question could be asked."""
        run, flags = self.run, self.flags
        if not flags.raised(self.values) and (early := flags.raised(run.waiting)):
            self._put(Answered(early.question, run.waiting.pop(early.question), heard=True))
        return flags.raised(self.values)

    def keep_only(self, questions: Container[str]) -> None:
        """An edit may remove a question that only a red flag needed."""
        run = self.run
        run.answers = [each for each in run.answers if each.question in questions]
        run.changeable = tuple(name for name in run.changeable if name in questions)
        for name in [name for name in (*run.guesses, *run.waiting) if name not in questions]:
            self._forget_pending(name)

    def ruled_out(self, values: dict[str, Value] | None = None) -> set[str]:
        """The questions whose rule does not hold, or not yet."""
        if not (rules := self.design.ask_if):
            return set()
        names = list({*rules, *(rule.column for rule in rules.values())})
        codebook = Codebook(self.design, names)
        codes = codebook.read({name: [v] for name, v in (values or self.values).items()}, 1)
        return set(compress(names, codebook.apply_rules(codes)[0]))

    def _put(self, answer: Answered) -> None:
        """A correction keeps the place and the cost of the answer that it replaces."""
        earlier = next((a for a in self.run.answers if a.question == answer.question), None)
        if not earlier:
            self.run.answers.append(answer)
            return
        if earlier.prefilled:
            if answer.value in (None, earlier.value):
                return
            earlier.prefilled, earlier.heard = False, True
        if earlier.value is None:  # A skip was refunded, and the budget may be spent by now.
            earlier.heard = True
        earlier.value = answer.value

    def _forget_pending(self, name: str) -> None:
        self.run.guesses.pop(name, None)
        self.run.waiting.pop(name, None)

    def _apply_rules(self) -> None:
        """Admit the heard answers that the rules allow, and drop the answers that they forbid."""
        run = self.run
        forbidden = self.ruled_out(self.values | run.waiting)
        for name in [name for name in run.waiting if name not in forbidden]:
            self._put(Answered(name, run.waiting.pop(name), heard=True))
        for name, answer in self.own.items() if forbidden else ():
            if name in forbidden:
                run.answers.remove(answer)
                if answer.heard and answer.value is not None:
                    run.waiting.setdefault(name, answer.value)
