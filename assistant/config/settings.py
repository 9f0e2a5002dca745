"""askfew.yml as a whole."""

import os
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PrivateAttr,
    ValidationInfo,
    field_validator,
    model_validator,
)

from askfew.assistant.config.phrases import Phrases
from askfew.assistant.config.rasa import RasaSettings
from askfew.assistant.config.widget import WidgetSettings
from askfew.assistant.config.words import Words
from askfew.assistant.config.workplace import SlackSettings, TeamsSettings
from askfew.inputs.errors import UserError
from askfew.inputs.yaml_files import FilePath, Section, folder_of, load_yaml
from askfew.policies.questionnaire.model.explorers import Explorer
from askfew.skills.config import Address, SkillConfig, Texts, Variable
from askfew.store.retention import Retention

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1)]


def _name(name: str) -> str:
    if not (0 < len(name) <= 64 and all(c.isalnum() or c in "_-. " for c in name)):
        raise ValueError("Use up to 64 letters, digits, spaces, dots, dashes and underscores")
    return name


Name = Annotated[str, AfterValidator(_name)]
_present = BeforeValidator(lambda section: {} if section is None else section)


class OnFinish(Section):
    action: str | None = None
    """The Rasa action to run next."""
    webhook: Address | None = None
    token_env: Variable | None = None
    """The environment variable that holds the webhook's bearer token."""


class QuestionnaireSettings(Section):
    path: FilePath
    examples: Texts = ()
    """Free text that should lead here. With none, only its button or payload starts it."""
    online: bool | Explorer = False
    """Explore while asking, with the default explorer or the one named."""
    by_meaning: bool = True
    """Read what people type with the router's encoder, and not by its words alone."""
    on_finish: OnFinish = OnFinish()


class RouterSettings(Section):
    algorithm: Literal["ilinucb-plus", "ilinucb", "d-linucb", "id-linucb"] = "ilinucb-plus"
    encoder: str = "minilm"
    abstain_below: Share = 0.25
    ask_share: Share = 0.2
    shadow: bool = False
    link_window_seconds: Annotated[float, Field(gt=0, le=86_400)] = 900
    seed: int | None = None

    @field_validator("encoder")
    @classmethod
    def _name_or_path(cls, encoder: str, info: ValidationInfo) -> str:
        if encoder.lower() in ("minilm", "glove"):
            return encoder.lower()
        return str(folder_of(info) / Path(encoder).expanduser())


class RestSettings(Section):
    enabled: bool = True


class Channels(Section):
    rest: RestSettings = RestSettings()
    widget: WidgetSettings = WidgetSettings()
    slack: Annotated[SlackSettings | None, _present] = None
    teams: Annotated[TeamsSettings | None, _present] = None


class Limits(Section):
    """Rates are per minute and per replica, and a minute's worth may come at once."""

    message_characters: Count = 4000
    sender_messages: Count = 1200
    address_requests: Count = 30_000
    address_conversations: Count = 3000
    proxies: int = Field(0, ge=0, le=10)
    """How many of your own proxies stand in front, each adding to X-Forwarded-For."""


class Settings(Section):
    questionnaires: dict[Name, QuestionnaireSettings] = Field(default_factory=dict)
    skills: dict[Name, SkillConfig] = Field(default_factory=dict)
    router: RouterSettings = RouterSettings()
    public_url: Annotated[Address, AfterValidator(lambda url: url.rstrip("/"))] | None = None
    channels: Channels = Channels()
    rasa: RasaSettings = RasaSettings()
    phrases: Phrases = Phrases()
    words: Words = Field(Words(), validate_default=True)
    limits: Limits = Limits()
    retention: Retention = Retention()
    namespace: str = Field("askfew", pattern=r"^[A-Za-z0-9_-]{1,32}$")
    """Starts every key, so that several assistants can share one Redis."""

    _folder: Path = PrivateAttr(default_factory=Path.cwd)

    @field_validator("words")
    @classmethod
    def _include_buttons(cls, words: Words, info: ValidationInfo) -> Words:
        """What a button says can be typed in its place."""
        phrases = info.data.get("phrases", Phrases())
        lists = ("yes", "no", "skip", "back", "resume", "done", "finish")
        titles = {name: getattr(phrases, name) for name in lists} | {"cancel": phrases.stop}
        return words.model_copy(
            update={name: (*getattr(words, name), title) for name, title in titles.items()}
        )

    @model_validator(mode="after")
    def _has_work(self, info: ValidationInfo) -> Self:
        if both := sorted(self.skills.keys() & self.questionnaires.keys()):
            raise ValueError(f"`{both[0]}` is both a skill and a questionnaire. Rename one")
        if "router" in self.questionnaires:
            raise ValueError("Commands use `router` for the router. Rename that questionnaire")
        if not self.skills and not self.questionnaires:
            raise ValueError("Add `skills` or `questionnaires`. `askfew init` writes an example")
        self._folder = folder_of(info)
        return self

    @property
    def routed_questionnaires(self) -> list[str]:
        """Those that free text can lead to."""
        return [name for name, entry in self.questionnaires.items() if entry.examples]

    @property
    def data_folder(self) -> Path:
        """Where the private Redis server keeps its files."""
        return self._folder / ".askfew"


def config_path(path: Path | None = None) -> Path:
    """The given path, else ASKFEW_CONFIG, else askfew.yml in the working directory."""
    path = path or Path(os.environ.get("ASKFEW_CONFIG") or "askfew.yml")
    if not path.exists():
        raise UserError(
            f"There is no {path}. Name your config with --config or ASKFEW_CONFIG, "
            "or write one with `askfew init`."
        )
    return path / "askfew.yml" if path.is_dir() else path


def load_settings(path: Path | None = None) -> Settings:
    return load_yaml(config_path(path), Settings)
