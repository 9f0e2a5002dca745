import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pydantic import Field, JsonValue

from askfew.inputs.errors import UserError
from askfew.inputs.yaml_files import FilePath, Section, line_of, load_yaml
from askfew.skills.config import SkillConfig


class Config(Section):
    title: str = ""
    port: int = 0
    debug: bool = False
    folder: FilePath | None = None
    texts: list[str] = Field(default_factory=list)
    skills: dict[str, SkillConfig] = Field(default_factory=dict)
    anything: JsonValue = None


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "askfew.yml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_yaml(path, Config)

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_an_editor_saved_it(load, encoding, newline):
    text = "---\ntitle: Où est le café près de la gare, déjà fermé ?  \n\nport:\t80 # http\n"
    config = load(text.replace("\n", newline).encode(encoding))
    assert config == Config(title="Où est le café près de la gare, déjà fermé ?", port=80)


def test_no_break_spaces_from_a_web_page_are_layout_only_outside_the_text(load):
    config = load("port:\xa080\ntexts:\n\xa0\xa0-\xa05\xa0km\n")
    assert config == Config(port=80, texts=["5\xa0km"])


def test_a_long_file_may_have_its_first_accent_at_the_end(load):
    assert load("# plain\n" * 50_000 + "title: Café").title == "Café"


def test_text_stays_as_it_was_written(load):
    texts = ["no", "True", "007", "1.10", "12:30", "2024-01-02", "1e3", "null", "25", "why not?"]
    config = load(f"texts: [{', '.join(texts)}]\ndebug: yes\nanything: [1, 0.5, true, '1']")
    assert (config.texts, config.debug, config.anything) == (texts, True, [1, 0.5, True, "1"])


@pytest.mark.parametrize("text", ["", "# nothing yet\n", "skills:\ntexts:\n  # - later\n---\n"])
def test_what_is_empty_is_absent(load, text):
    assert load(text) == Config()


def test_anchors_merge_and_paths_start_at_the_file(load, tmp_path):
    config = load("skills:\n  a: &a {kind: faq, path: faq\\a.yml}\n  b: {<<: *a, title: B}\n")
    assert (config.skills["b"].title, config.skills["b"].path) == ("B", tmp_path / "faq/a.yml")
    assert line_of(tmp_path / "askfew.yml", ["skills", "b", "absent"]) == 3


def test_all_problems_come_at_once_with_their_lines_and_the_nearest_keys(load, tmp_path):
    text = "titel: Hi\nport: many\nskills:\n  a:\n    kind: http\n    ulr: x\n  b: {kind: FAQ}\n"
    with pytest.raises(UserError) as raised:
        load(text)
    assert str(raised.value).splitlines() == [
        f"{tmp_path / 'askfew.yml'} has 4 problems:",
        "  line 1: Unknown key `titel`. Did you mean `title`?",
        "  line 2: port: This should be a whole number.",
        "  line 6: skills.a: Unknown key `ulr`. Did you mean `url`?",
        "  line 7: skills.b: `kind` must be one of `faq`, `docs`, `http`, `rasa`, `openai`, `a2a`, "
        "`python`. Did you mean `faq`?",
    ]


BOMB = "anything:\n  - &a0 x\n" + "".join(
    f"  - &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]\n" for n in range(12)
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("skills:\n\ta: {}\n", "line 2: The indent has a tab"),
        ("```yaml\nport: 1\n```\n", "line 1: This is Markdown's fence"),
        ("port: 1\ntitle: a\nport: 2\n", "line 3: `port` is already on line 1"),
        ("title: Ask in #payroll\n", "line 1: A # cuts this text short"),
        ("title: Note: it is late\n", "line 1: A colon stands inside a text"),
        ("texts:\n  - fine\n  - Note: it is late\n", "line 3: texts: Expected one text"),
        ('port: 1\ntitle: "open\n\n', "line 2: A quote opens here"),
        ('folder: "C:\\Users\\me"\n', "line 1: A backslash"),
        ("texts: [a, b\nport: 1\n", "line 1: A bracket"),
        ("title: *bold\n", "line 1: A leading"),
        ("title: !!python/object:os.system x\nport: !env PORT\n", "line 2: A leading !"),
        ("port: 1\ntitle: a\x07\n", "line 2: There is an invisible"),
        ("port: 1\n---\nport: 2\n", "line 3: A second document"),
        ("- a\n- b\n", "line 1: Expected `key: value`"),
        ("anything: &loop [*loop]\n", "line 1: A leading"),
        pytest.param("anything: " + "[" * 100_000, "nested past the limit", id="deep"),
        pytest.param(BOMB, "counting what aliases repeat", id="aliases"),
        pytest.param("#" * 5_000_001, "larger than the limit", id="large"),
        pytest.param("".join(f"k{n}: 1\n" for n in range(50)), "and 30 more", id="many"),
    ],
)
def test_a_mistake_is_named(load, text, message):
    with pytest.raises(UserError, match=message):
        load(text)


@pytest.mark.parametrize(
    "line",
    [
        "token_env: sk-hunter2",
        "api_key: hunter2",
        "token_env:hunter2",
        "proxy: https://me:hunter2@example.com",
        "bid_timeout: hunter2",
        "title: 'hunter2",
        "title: hunter2: x",
    ],
)
def test_no_message_repeats_a_value(load, line):
    with pytest.raises(UserError) as raised:
        load(f"skills:\n  a: {{kind: http, url: 'https://example.com', {line} }}")
    assert "hunter2" not in str(raised.value)


reusing_the_file = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
words = st.text(st.characters(categories=["L", "N", "P", "S"]), max_size=8) | st.just("<<")
values = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**9), 10**9) | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=8,
)


@reusing_the_file
@given(values)
def test_json_is_read_as_json(load, value):
    assert load("\ufeff" + json.dumps({"anything": value}, ensure_ascii=False)).anything == value


PIECES = ["skills:", "texts:", "kind: faq", "a", "\n", "  ", "- ", "[", "]", "{", "}", ": ", "&a "]
PIECES += ["*a", "<<: ", "'", "true", "|", "? ", "\t", "---", "!", "%"]


@reusing_the_file
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.binary(max_size=30))
def test_any_file_loads_or_gets_a_message_that_names_it(load, content):
    try:
        load(content)
    except UserError as error:
        assert "askfew.yml" in str(error)
