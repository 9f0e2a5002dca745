"""The `rasa` section of askfew.yml."""

from askfew.inputs.yaml_files import Section


class RasaSettings(Section):
    out_of_scope: str | None = None
    """The host bot's action or response for a query that no skill fits."""
    interruptions: tuple[str, ...] | None = None
    """The host bot's intents that typed text may interrupt a questionnaire with. None is all."""
