"""Red flags that hand a person on to another questionnaire, or to a skill."""

from dataclasses import replace

from askfew.assistant.config.settings import Settings
from askfew.assistant.messages import Result
from askfew.assistant.questionnaires.interviewer import Interviewer
from askfew.assistant.routing.orchestrator import Orchestrator
from askfew.assistant.routing.restrictions import excluded_skills
from askfew.assistant.turn_context import TurnContext
from askfew.inputs.errors import UserError
from askfew.inputs.yaml_files import line_of
from askfew.surveys.questionnaire import WORDING_FILE, Questionnaire
from askfew.surveys.spelling import quoted, suggest


def check_redirects(settings: Settings, name: str, form: Questionnaire) -> None:
    path = settings.questionnaires[name].path / WORDING_FILE
    others, skills = sorted(settings.questionnaires.keys() - {name}), list(settings.skills)
    for number, flag in enumerate(form.wording.red_flags):
        for key, target, what, known in (
            ("start", flag.start, "other questionnaire", others),
            ("skill", flag.skill, "skill", skills),
        ):
            if target and target not in known:
                raise UserError(
                    f"{path}, line {line_of(path, ['red_flags', number, key])}: the config has no "
                    f"{what} named {quoted(target)}. "
                    + suggest(target, known, "" if known else "Add it there.")
                )


async def follow_red_flag(
    turn: TurnContext, interviewer: Interviewer, orchestrator: Orchestrator | None
) -> None:
    """The turn's result stays the flagged one, even if the next run ends at once too."""
    flagged, message, told = turn.result, turn.message, len(turn.replies)
    visited: set[str] = set()
    while (result := turn.result) and (flag := result.red_flag):
        visited.add(result.questionnaire)
        turn.result = None
        if flag.start and flag.start not in visited:
            known = {**result.answers, **result.collected}
            turn.message = replace(message, metadata={**result.metadata, "answers": known})
            await interviewer.start(turn, flag.start, opening=result.opening or "")
        elif flag.skill and orchestrator and flag.skill not in excluded_skills(message):
            turn.message = replace(message, metadata={**message.metadata, "skill": flag.skill})
            await orchestrator.route(turn, result.opening or _in_words(result, interviewer))
    turn.result, turn.message = flagged, message
    turn.replies[told:] = (replace(reply, closing=False) for reply in turn.replies[told:])


def _in_words(result: Result, interviewer: Interviewer) -> str:
    """What a skill is sent when a button started the run."""
    assert result.red_flag
    name, answer = result.red_flag.question, result.red_flag.answer
    question = interviewer.catalogue[result.questionnaire].current.questions.get(name)
    said = ", ".join(answer) if isinstance(answer, list) else answer
    return f"{question.text if question else name} {said}"
