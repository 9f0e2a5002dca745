"""The `channels: slack:` and `channels: teams:` sections. Secrets come from the environment."""

from pydantic import HttpUrl

from askfew.inputs.yaml_files import Section


class WorkplacePhrases(Section):
    """What Slack and Teams add to the engine's sentences. Words in braces are filled in."""

    cannot_move: str = "I could not write to you in private. Please ask me in a direct message."
    progress: str = "Question {step} of at most {steps}"
    choose: str = "Choose an option"
    choose_many: str = "Choose all that apply"
    none: str = "None of these"
    send: str = "Send"


class SlackSettings(Section):
    api_url: HttpUrl = HttpUrl("https://slack.com/api/")
    phrases: WorkplacePhrases = WorkplacePhrases()


class TeamsSettings(Section):
    phrases: WorkplacePhrases = WorkplacePhrases()
