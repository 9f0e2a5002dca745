import asyncio

import pytest
from typer.testing import CliRunner

from askfew.app.cli import cli
from askfew.assistant.operations import teach
from askfew.inputs.errors import UserError
from askfew.policies.routing.router import Router
from askfew.store.stream import START
from tests.support.assistants import Person, eventually
from tests.support.bots import Bot
from tests.support.console import with_entries


@pytest.fixture
def askfew(write_config, tmp_path):
    """Run a command on a table, with the config that was written last."""
    write_config(**with_entries(tmp_path))

    async def run(command, table, *flags, encoding="utf-8"):
        (tmp_path / "table.csv").write_text(table, encoding)
        arguments = [command, str(tmp_path / "table.csv"), "--config", str(tmp_path), *flags]
        return await asyncio.to_thread(CliRunner().invoke, cli, arguments, catch_exceptions=False)

    return run


async def test_a_running_server_follows_and_teaching_twice_changes_nothing(
    askfew, open_assistant, tmp_path
):
    assistant = await open_assistant(**with_entries(tmp_path))
    table = "Text;Skill;Intent\r\nrain forecast;Payroll ;PAYSLIP\r\nbook a flight;;\r\n;;\r\n"
    assert "Taught 2 new labels" in (await askfew("teach", table, encoding="utf-16")).output
    await eventually(lambda: assistant.router.consult(Router.labels))
    assert "Payslips" in await Person(assistant, "rest:a").say("Rain forecast?")
    assert "Flights" not in await Person(assistant, "rest:b").say("book a flight")

    saved = await assistant.store.snapshots.newest()
    assert "changed 0. Already known: 2" in (await askfew("teach", table)).output
    assert await assistant.store.snapshots.newest() == saved
    assert "changed 1" in (await askfew("teach", "text,skill\nbook a flight,travel\n")).output


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("sunny,payrol,", "line 3.*no skill 'payrol'.*'payroll'"),
        ("sunny,payroll,paislip", "line 3.*no entry 'paislip'.*'payslip'"),
        ("sunny,payroll;travel,", "line 3.*one skill"),
        ("Rain!,payroll,", "line 3.*another label on line 2"),
        (",payroll,", "line 3.*empty"),
        ("sunny,,\numbrella,,", "3 labels.*keeps 2"),
    ],
)
async def test_a_bad_table_teaches_nothing(askfew, monkeypatch, row, message):
    monkeypatch.setattr(teach, "MAX_LABELS", 2)
    with pytest.raises(UserError, match=message):
        await askfew("teach", f"text,skill,intent\nrain,travel,\n{row}\n")
    assert "Taught 1 new" in (await askfew("teach", "text,skill\nrain,travel\n")).output


async def test_last_rows_with_no_skill_are_queries_and_not_remarks(askfew):
    rows = "rain,travel\nsunny,travel\ncard,payroll\nwho won the match\n\ntell me a joke\n"
    printed = (await askfew("teach", f"text,skill,intent,by\n{rows}", "--pad-rows")).output
    assert printed.startswith("Columns that are not used: 'by'.\nTaught 5 new")
    with pytest.raises(UserError, match=r"line 8.*line 2"):
        await askfew("teach", f"text,skill,intent\n{rows}r a i n\n", "--pad-rows")


async def test_a_follow_up_does_not_become_a_label(askfew):
    table = "conversation,text,skill\n1,rain,travel\n2,sunny,travel\n1,yes,travel\n1,card,payroll\n"
    printed = (await askfew("teach", table)).output
    assert "follow-ups: 1 row" in printed and "Taught 3 new" in printed


async def test_failures_are_listed_until_they_are_taught(askfew):
    passing = "book a flight,travel,\nqwz,,\nthanks,,\nmy laptop is broken,triage,\n"
    failing = "rain forecast,travel,\nwhen is payday,payroll,payslip\nplane trip,,\n"
    cases = f"text,skill,intent\n{passing}my payslip,payroll,payslip\n{failing}"
    result = await askfew("test", cases)
    assert result.exit_code == 1
    assert "'rain forecast'\n  expected travel, got no answer" in result.output
    assert "expected payroll (payslip), got payroll (payday)" in result.output
    assert "expected no answer, got travel (flight)" in result.output
    assert "Passed 5 of 8 cases (62.5%)" in result.output
    for share, status in (("0.625", 0), ("63", 1)):
        assert (await askfew("test", cases, "--fail-under", share)).exit_code == status

    await askfew("teach", f"text,skill,intent\n{failing}")
    assert (await askfew("test", cases)).exit_code == 0


async def test_a_menu_is_no_answer(askfew, write_config, tmp_path):
    write_config(skills={name: {"kind": "faq", "path": "travel.yml"} for name in ("air", "rail")})
    result = await askfew("test", "text,skill\nbook a plane,air;rail\nbook a plane,\n")
    assert result.output.count("got a menu: ") == 2
    assert "'None of these'" in result.output


async def test_only_a_conversation_makes_a_skill_answer(askfew, write_config, stack):
    bot = Bot(("cancel", "card"), [{"text": "Which one?", "keep": True}, {"text": "Done."}])
    write_config(skills={"bank": await bot.start(stack)})
    cases = "text,skill,conversation\ncancel my card,bank,\ncancel that card,bank,alone\n"
    assert (await askfew("test", cases)).exit_code == 0
    assert bot.asked == []

    cases = "text,skill,conversation\ncancel my card,bank,a\nthe red,,b\nthe red,bank,a\n"
    assert (await askfew("test", cases)).exit_code == 0
    assert bot.asked == ["cancel my card", "the red"]

    await bot.server.close()
    printed = (await askfew("test", "text,skill\ncancel my card,bank\ncancel my card,\n")).output
    assert printed.count("got a failure") == 2


async def test_testing_leaves_no_trace(askfew, open_guest, stack):
    receiver = Bot((), [{}])
    hook = {"webhook": (await receiver.start(stack))["url"] + "/answer"}
    triage = {"path": "triage", "examples": ["my laptop is broken"], "on_finish": hook}
    store = (await open_guest(questionnaires={"triage": triage})).store

    async def stored():
        keys = await store.database.call("KEYS", f"{store.keys.namespace}:*")
        return sorted(keys), await store.stream.read(START)

    before = await stored()
    run = "".join(f"{text},triage,a\n" for text in ("my laptop is broken", "yes", "yes", "8"))
    rated = "book a flight,travel,b\n1,,b\n"
    printed = (await askfew("test", f"text,skill,conversation\n{run}{rated}qwz,,\n")).output
    assert "Passed 7 of 7" in printed
    assert await stored() == before
    assert receiver.asked == []
