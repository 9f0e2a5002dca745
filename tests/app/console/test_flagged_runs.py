import json

from tests.support.assistants import Person


async def test_the_page_counts_each_red_flag(open_console, write_config, tmp_path):
    path = tmp_path / "triage" / "questionnaire.yml"
    flags = [{"question": "powers_on", "answer": "no", "say": "Bring it in."}]
    path.write_text(json.dumps(json.loads(path.read_text()) | {"red_flags": flags}))
    operator = await open_console()
    await Person(operator.server.assistant).start(metadata={"powers_on": "no"})
    page = await operator.open("/console/questionnaire?name=triage")
    assert "Red flags" in page.text and page.row("Does it turn on?") == ["1", "100%"]
