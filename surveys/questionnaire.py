"""A questionnaire ready to be asked: a policy joined to its wording. Light enough for serving."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self, get_args

from askfew.inputs.errors import UserError
from askfew.inputs.yaml_files import line_of, load_yaml
from askfew.policies.embedding import embed_texts
from askfew.policies.questionnaire.design import Column
from askfew.policies.questionnaire.model.policy import Policy
from askfew.policies.questionnaire.model.texts import Embedded
from askfew.surveys.descriptions import encoder_at
from askfew.surveys.idle_keys import refuse_idle_keys
from askfew.surveys.model_file import ModelFile
from askfew.surveys.outcome_kinds import OutcomeKind, kinds_of
from askfew.surveys.question import Option, Question, TicketField
from askfew.surveys.red_flags import RedFlags, check_red_flags
from askfew.surveys.spelling import as_question, by_key, key_of, quoted
from askfew.surveys.ticket_wording import FieldKind, FieldWording
from askfew.surveys.untrained import untrained_policy
from askfew.surveys.wording import SOLE, YES_NO, OutcomeWording, QuestionWording, Wording, kind_of

__all__ = ["MODEL_FILE", "REPORT_FILE", "WORDING_FILE", "Option", "Question", "Questionnaire"]

WORDING_FILE = "questionnaire.yml"
MODEL_FILE = "model.safetensors"
REPORT_FILE = "report.html"


@dataclass(frozen=True)
class Questionnaire:
    policy: Policy
    wording: Wording
    folder: Path = field(default=Path(), compare=False)
    """Where a relative path in the wording starts."""

    @classmethod
    def load(cls, folder: Path, *, retraining: bool = False) -> Self:
        """Open a trained folder, or one that holds only a questionnaire.yml.

        A key that would have no effect is refused, unless the folder is opened for `retraining`.
        """
        path = folder / WORDING_FILE
        if not path.is_file():
            raise UserError(
                f"{folder} has no {WORDING_FILE}. Check the path, or make one with `askfew train`."
            )
        wording = load_yaml(path, Wording)
        if not (folder / MODEL_FILE).exists():
            return cls(untrained_policy(wording, path), wording)._checked(path)
        model = ModelFile.read(folder / MODEL_FILE)
        if not retraining:
            refuse_idle_keys(path, wording, model)
        try:
            loaded = cls(_ending_as(wording, model.policy), _prefer(wording, model), folder)
        except UserError as error:
            raise UserError(f"{path}: {error}") from None
        # A flag may be on an option that the retraining is about to add.
        return loaded if retraining else loaded._checked(path)

    def _checked(self, path: Path) -> Self:
        check_red_flags(path, self.wording, self.policy.design)
        for name in self.fields.keys() & self.questions.keys():
            raise UserError(
                f"{path}, line {line_of(path, ['collect', name])}: {quoted(name)} is both a "
                "question and a field to collect. Rename the field."
            )
        return self

    def pack(self) -> bytes:
        """The model and its wording as one value, to travel between replicas."""
        return ModelFile(self.policy, self.wording).to_bytes()

    @classmethod
    def unpack(cls, blob: bytes, wording: "Questionnaire | None" = None) -> Self:
        """Open a packed questionnaire, worded as `wording` is wherever that fits its model."""
        model = ModelFile.from_bytes(blob, "The stored questionnaire")
        policy, worded = model.policy, _prefer(wording.wording, model) if wording else model.wording
        with suppress(UserError):  # The budget or the stop may not suit an earlier model.
            policy = _ending_as(worded, policy)
        return cls(policy, worded, wording.folder if wording else Path())

    def embed(
        self, texts: Sequence[str], progress: Callable[[float], None] | None = None
    ) -> Embedded | None:
        """These texts as the model reads them, or None if it reads none. It loads the encoder."""
        if not (space := self.policy.model.text):
            return None
        encoder = encoder_at(self.wording.encoder, self.folder)
        space.check(encoder.name)
        return embed_texts(texts, encoder, progress)

    @cached_property
    def version(self) -> str:
        """A short hash of the model alone: editing the wording does not change it."""
        return hashlib.sha256(self.policy.to_bytes()).hexdigest()[:12]

    @cached_property
    def questions(self) -> Mapping[str, Question]:
        """The model's, and any that only a red flag needs."""
        entries = self.wording.questions
        return {
            column.name: _question(column, entries.get(column.name, QuestionWording()))
            for column in self.red_flags.columns.values()
        }

    @cached_property
    def red_flags(self) -> RedFlags:
        return RedFlags.of(self.wording, self.policy.design)

    @cached_property
    def fields(self) -> Mapping[str, TicketField]:
        return {name: _field(name, entry) for name, entry in self.wording.collect.items()}

    @property
    def title(self) -> str:
        return self.wording.title or self.outcome_name

    @property
    def intro(self) -> str | None:
        return self.wording.intro

    @property
    def outcome_name(self) -> str:
        """What is predicted."""
        return ", ".join(kind.name for kind in self.outcome_kinds.values())

    @cached_property
    def outcome_kinds(self) -> Mapping[str, OutcomeKind]:
        """Each outcome by its name, which is `SOLE` if there is only one."""
        return kinds_of(self.wording, self.policy.model.target)

    @property
    def outcome_kind(self) -> OutcomeKind:
        """That of a questionnaire with one outcome."""
        return self.outcome_kinds[SOLE]

    def read_truth(
        self, given: str | float | Mapping[str, str | float]
    ) -> str | float | dict[str, str | float]:
        """A true outcome as the model spells it or, of several, some or all by name."""
        kinds = self.outcome_kinds
        if SOLE in kinds:
            if isinstance(given, Mapping):
                raise UserError("This questionnaire has one outcome, so give it with no name.")
            return kinds[SOLE].read(given)
        names = by_key({name: kind.name for name, kind in kinds.items()})
        truths: dict[str, str | float] = {}
        for written, value in given.items() if isinstance(given, Mapping) else ():
            name = written if written in kinds else names.get(key_of(written))
            if name is None or name in truths:
                truths.clear()
                break
            try:
                truths[name] = kinds[name].read(value)
            except UserError as error:
                raise UserError(f"{quoted(name)}: {error}") from None
        if not truths:
            raise UserError(
                "This questionnaire has several outcomes. Give one or more of them, each once, "
                f"as an object with these keys: {', '.join(kinds)}."
            )
        return truths

    def outcome_label(self, value: str | float) -> str:
        """A class's label, or a number rounded and with its unit."""
        return self.outcome_kind.label(value)

    def outcome_text(self, value: str | float) -> str | None:
        """What the team wrote for this class, or for the first band that holds this number."""
        return self.outcome_kind.text(value)


def _ending_as(wording: Wording, policy: Policy) -> Policy:
    stop = wording.stop if wording.settles("stop") else policy.design.stop
    return policy.ending_at(wording.budget, stop)


def _question(column: Column, entry: QuestionWording) -> Question:
    kind = kind_of(column)
    values = column.options
    if kind != "yesno":
        shown = (value for value in entry.options if value in column.options)
        values = tuple(dict.fromkeys([*shown, *values]))
    defaults = YES_NO if kind == "yesno" else {}
    return Question(
        column.name,
        entry.text or as_question(column.name),
        kind,
        tuple(
            Option(v, entry.option(v).label or defaults.get(v, v), entry.option(v).also)
            for v in values
        ),
        entry.unit,
        column.low if entry.low is None else entry.low,
        column.high if entry.high is None else entry.high,
        entry.whole,
        entry.hint,
    )


def _field(name: str, entry: FieldWording) -> TicketField:
    named: FieldKind = next((kind for kind in get_args(FieldKind) if kind == name), "text")
    return TicketField(name, entry.text or as_question(name), entry.kind or named, entry.hint)


def _prefer(current: Wording, model: ModelFile) -> Wording:
    """The current wording, completed by the model's own where it has none that fits."""
    own, design = model.wording, model.policy.design
    questions = own.questions | current.questions
    for column in design.columns:
        entry = questions.get(column.name)
        if entry and entry.kind and (entry.kind == "number") != (column.kind == "number"):
            questions[column.name] = own.questions.get(column.name, entry)
    written, drafted = current.by_outcome, own.by_outcome
    outcomes = {
        name: _prefer_outcome(*(each.get(name, OutcomeWording()) for each in (written, drafted)))
        for name in ([SOLE] if isinstance(design.task, str) else design.task)
    }
    update: dict[str, object] = {"questions": questions}
    if model.policy.model.text and not current.text:
        update |= {"text": own.text, "encoder": current.encoder or own.encoder}
    return current.model_copy(update=update).with_outcomes(outcomes)


def _prefer_outcome(current: OutcomeWording, own: OutcomeWording) -> OutcomeWording:
    if current == OutcomeWording() or (own.column and current.column not in (None, own.column)):
        current = own
    return current.model_copy(
        update={"classes": own.classes | current.classes, "column": current.column or own.column}
    )
