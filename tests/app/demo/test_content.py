import csv
import subprocess

import pytest

from askfew.app.demo import triage
from askfew.app.demo.setup import FILES, prepare, sample_queries
from askfew.assistant.config.settings import load_settings
from askfew.skills.skill_set import SkillSet
from askfew.surveys.questionnaire import MODEL_FILE, Questionnaire


async def test_the_sample_queries_are_new_to_the_skills_that_they_name():
    settings, queries = load_settings(FILES / "askfew.yml"), sample_queries()
    assert set(queries) == {*settings.skills, *settings.questionnaires}
    async with SkillSet.open(settings.skills) as skills:
        skills = skills.examples.values()
    examples = {text.casefold() for skill in skills for texts in skill.values() for text in texts}
    assert not examples & {text.casefold() for texts in queries.values() for text in texts}


def test_the_tickets_are_seeded_and_every_answer_and_cause_has_its_wording(tmp_path):
    for name in "ab":
        triage.write_tickets(tmp_path / name, 500)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()

    form = Questionnaire.load(FILES / "triage")
    for row in csv.DictReader((tmp_path / "a").read_text().splitlines()):
        assert form.outcome_text(row.pop(triage.TARGET))
        assert list(row) == [name for name in form.questions if name not in ("smoke", "swollen")]
        for name, cell in filter(all, row.items()):
            question = form.questions[name]
            if question.kind == "number":
                assert question.low <= float(cell) <= question.high
            else:
                assert cell in [option.value for option in question.options]


def test_an_interrupted_start_is_completed_and_a_later_one_changes_nothing(tmp_path, monkeypatch):
    def interrupt(command):
        (command[-1] / MODEL_FILE).write_bytes(b"half")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(subprocess, "run", interrupt)
        prepare(tmp_path)
    assert not list(tmp_path.rglob(MODEL_FILE))

    config = prepare(tmp_path)
    policy = Questionnaire.load(tmp_path / "triage").policy
    [after_power], [after_screen] = (
        policy.next_question({"trouble": t}) for t in ("power", "screen")
    )
    assert after_power != after_screen
    spilled = {"trouble": "power", "spill": "yes"}
    assert policy.next_question(spilled, free=spilled) == ()
    assert policy.outcome(spilled).value == "liquid_damage"

    config.write_text("# edited")
    monkeypatch.setattr(subprocess, "run", interrupt)
    assert prepare(tmp_path).read_text() == "# edited"
