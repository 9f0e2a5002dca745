import json
import random

import pytest

from askfew.app.retraining import retrain_questionnaire
from askfew.inputs.errors import UserError
from tests.support.assistants import Person, eventually

WORDING = {
    "budget": 1,
    "outcome": {"classes": ["cat", "dog"]},
    "questions": {name: {"text": name, "kind": "yesno"} for name in ("barks", "sleeps", "eats")},
}


async def test_a_questionnaire_with_no_data_learns_from_its_runs(open_assistant, tmp_path):
    wording = tmp_path / "pets" / "questionnaire.yml"
    wording.parent.mkdir()
    wording.write_text(json.dumps(WORDING))
    pets = {"pets": {"path": "pets", "online": True}}
    assistant = await open_assistant(questionnaires=pets, skills={})
    with pytest.raises(UserError, match="too few"):
        await retrain_questionnaire(assistant.settings, None, None, None, 0, print)

    person, chance, rows = Person(assistant), random.Random(0), ["run,outcome", "00ff,cat"]
    for _ in range(240):
        dog = chance.random() < 0.5
        yes = dog if await person.start("pets") == "barks" else chance.random() < 0.5
        await person.say("yes" if yes else "no")
        rows.append(f"{person.turn.result.run},{'Dog' if dog else 'Cat'}")
    (tmp_path / "outcomes.csv").write_text("\n".join(rows))
    said = []
    await retrain_questionnaire(
        assistant.settings, None, tmp_path / "outcomes.csv", None, 0, said.append
    )

    assert said[0].startswith("Recorded 240 true outcomes. Left out 1 row")
    policy = await eventually(
        lambda: (p := assistant.catalogue["pets"].current.policy).trained and p
    )
    assert policy.next_question({}) == ("barks",)
    assert policy.outcome({"barks": "yes"}).value == "dog"
    assert json.loads(wording.read_text()) == WORDING
