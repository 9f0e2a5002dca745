import socket

import pytest

from askfew.assistant.messages import Message, Refused
from tests.support.console import finish


async def test_webhooks_that_are_owed_show_on_the_overview_and_in_the_metrics(open_console):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        then = {"webhook": f"http://127.0.0.1:{closed.getsockname()[1]}/"}
        triage = {"path": "triage", "on_finish": then}
        operator = await open_console(questionnaires={"triage": triage})
        assert "Webhooks owed" not in (await operator.open()).text
        await finish(operator.server.assistant, "rest:a", "yes", "8")
        assert "Webhooks owed: 1." in (await operator.open()).text
        assert "askfew_webhooks_owed 1.0" in await operator.open("/metrics")


async def test_a_network_that_floods_is_refused_and_others_are_not(open_console):
    operator = await open_console(retention={"megabytes": 10})
    assistant = operator.server.assistant

    async def answer(sender, network):
        for text in ('/start_questionnaire{"name": "triage"}', "yes"):
            assert not (await assistant.handle(Message(sender, text), address=network)).failed

    with pytest.raises(Refused, match="cannot take more answers"):
        for number in range(400):
            await answer(sender := f"widget:{number}", "192.0.2.1")
    await answer(sender, "192.0.2.2")
    assert "Turns refused for lack of room: 1." in (await operator.open()).text
