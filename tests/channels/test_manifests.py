"""The manifests that people upload to Teams and to Slack."""

import json
import re
from importlib.resources import files
from pathlib import Path

import pytest
from jsonschema import Draft4Validator
from ruamel.yaml import YAML

from tests.support.teams import APP_ID

NODE_MODULES = Path(__file__).parents[1] / "support" / "node_modules"
TEAMS_SCHEMAS = NODE_MODULES / "@microsoft" / "app-manifest" / "build" / "json-schemas" / "teams"

# Slack publishes its schema in no package. These are the rules that version 1 of
# github.com/slackapi/manifest-schema has for the keys that we use: a type, or a pattern for text.
SLACK_RULES = {
    "display_information.name": ".{1,35}",
    "display_information.description": ".{1,140}",
    "display_information.background_color": "#([0-9a-fA-F]{3}){1,2}",
    "features.app_home.messages_tab_enabled": bool,
    "features.app_home.messages_tab_read_only_enabled": bool,
    "features.bot_user.display_name": ".{1,80}",
    "features.bot_user.always_online": bool,
    "oauth_config.scopes.bot[]": ".{1,50}",
    "settings.event_subscriptions.request_url": "https?://.{1,3490}",
    "settings.event_subscriptions.bot_events[]": ".{1,50}",
    "settings.interactivity.is_enabled": bool,
    "settings.interactivity.request_url": "https?://.{1,3490}",
    "settings.socket_mode_enabled": bool,
    "settings.token_rotation_enabled": bool,
}
SLACK_REQUIRES = {
    "display_information.name",
    "features.bot_user.display_name",
    "settings.interactivity.is_enabled",
}


@pytest.mark.browser  # That suite installs the npm packages.
def test_the_teams_manifest_is_valid_by_microsofts_schema():
    text = files("askfew.channels.teams").joinpath("manifest.json").read_text()
    manifest = json.loads(text.replace("${{TEAMS_APP_ID}}", APP_ID))
    schema = TEAMS_SCHEMAS / f"v{manifest['manifestVersion']}" / "MicrosoftTeams.schema.json"
    validator = Draft4Validator(json.loads(schema.read_bytes()))
    assert [error.message for error in validator.iter_errors(manifest)] == []


def test_the_slack_manifest_keeps_the_rules_of_slacks_schema():
    text = files("askfew.channels.slack").joinpath("manifest.yml").read_text()
    values = list(leaves(YAML(typ="safe").load(text)))
    assert SLACK_REQUIRES <= {path for path, _ in values} <= SLACK_RULES.keys()
    assert len(set(values)) == len(values)
    for path, value in values:
        rule = SLACK_RULES[path]
        assert isinstance(value, bool) if rule is bool else re.fullmatch(rule, value), path


def leaves(value, path=""):
    if isinstance(value, dict):
        for key, each in value.items():
            yield from leaves(each, f"{path}.{key}".lstrip("."))
    elif isinstance(value, list):
        for each in value:
            yield from leaves(each, f"{path}[]")
    else:
        yield path, value
