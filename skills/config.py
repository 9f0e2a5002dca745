"""The `skills:` section of askfew.yml."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    JsonValue,
    PrivateAttr,
    ValidationInfo,
    model_validator,
)

from askfew.inputs.yaml_files import FilePath, Section, folder_of
from askfew.skills.sanitising import web_address

GENERAL = "general"
"""The intent of examples that name none."""


def _lines(value: object) -> object:
    """Also take one text, with an example on each line, as Rasa's files have them."""
    if not isinstance(value, str):
        return value
    return [line.strip().removeprefix("- ") for line in value.splitlines() if line.strip()]


def _by_intent(value: object) -> object:
    return value if isinstance(value, dict) else {GENERAL: value} if value else {}


def _address(url: str) -> str:
    if web_address(url) is None:
        raise ValueError(
            "Write an address that starts with http:// or https:// and holds no password"
        )
    return url.strip()


def _ready_for_a_path(url: str) -> str:
    return url if url.endswith(("/", "=", "#")) else url + "/"


def _variable(name: str) -> str:
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]{0,63}", name):
        raise ValueError("Write the name of an environment variable in capitals, not the secret")
    return name


Texts = Annotated[tuple[str, ...], BeforeValidator(_lines)]
Address = Annotated[str, AfterValidator(_address)]
Variable = Annotated[str, AfterValidator(_variable)]
Seconds = Annotated[float, Field(gt=0, le=600)]


class CommonConfig(Section):
    title: str | None = None
    description: str | None = None
    examples: Annotated[dict[str, Texts], BeforeValidator(_by_intent)] = Field(default_factory=dict)
    bid_timeout: Seconds = 1.0
    answer_timeout: Seconds = 20.0


class RemoteConfig(CommonConfig):
    url: Address
    token_env: Variable | None = None
    headers_env: dict[str, Variable] = Field(default_factory=dict)
    proxy: Address | None = None


class LocalConfig(CommonConfig):
    _folder: Path = PrivateAttr()

    @model_validator(mode="after")
    def _remember_folder(self, info: ValidationInfo) -> Self:
        self._folder = folder_of(info)
        return self

    @property
    def folder(self) -> Path:
        """Where the config file is."""
        return self._folder


class DocsConfig(LocalConfig):
    kind: Literal["docs"] = "docs"
    path: FilePath
    base_url: Annotated[Address, AfterValidator(_ready_for_a_path)] | None = None


class FaqConfig(CommonConfig):
    kind: Literal["faq"] = "faq"
    path: FilePath


class HttpConfig(RemoteConfig):
    kind: Literal["http"] = "http"


class RasaConfig(RemoteConfig):
    kind: Literal["rasa"] = "rasa"
    nlu: FilePath | None = None
    exclude_intents: Texts = ()
    keep_after_question: bool = True


class OpenAiConfig(RemoteConfig):
    kind: Literal["openai"] = "openai"
    model: str
    system: str | None = None
    keep_after_question: bool = True
    history: Annotated[int, Field(ge=0, le=100)] = 6
    options: dict[str, JsonValue] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _can_be_found(self) -> "OpenAiConfig":
        if not (self.examples or self.description):
            raise ValueError("A model cannot bid. Add `examples` or a `description`")
        return self


class A2aConfig(RemoteConfig):
    kind: Literal["a2a"] = "a2a"
    endpoint: Address | None = None


class PythonConfig(LocalConfig):
    kind: Literal["python"] = "python"
    class_name: str = Field(alias="class")
    options: dict[str, JsonValue] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _names_a_class(self) -> Self:
        if not re.fullmatch(r"\w+(\.\w+)*[:.]\w+", self.class_name):
            raise ValueError("Write `class` as module:ClassName")
        return self


SkillConfig = Annotated[
    FaqConfig | DocsConfig | HttpConfig | RasaConfig | OpenAiConfig | A2aConfig | PythonConfig,
    Field(discriminator="kind"),
]
