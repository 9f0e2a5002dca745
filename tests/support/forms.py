"""One-question questionnaires that are hard to show, and a record of how runs ended."""

import json

START = '/start_questionnaire{"name": "%s"}'
AWKWARD = ['a}b "c" {x}', "<!channel> & *co*, ltd", "<img src=x onerror=alert(1)>", "3", "да 👍"]


def numbered(count):
    return [f"Option {number}" for number in range(1, count + 1)]


def one_question(folder, **question):
    """The `questionnaires` section for a form named `form`, whose question is named `q`."""
    wording = {"title": "Form", "questions": {"q": {"text": "Which?", **question}}}
    wording["outcome"] = {"classes": ["good", "bad"]}
    (folder / "form").mkdir()
    (folder / "form" / "questionnaire.yml").write_text(json.dumps(wording, ensure_ascii=False))
    return {"form": {"path": "form"}}


def watch_answers(assistant):
    """A list that gains the answers of each run that this assistant finishes."""
    finished, handle = [], assistant.handle

    async def watching(message, **options):
        turn = await handle(message, **options)
        if turn.result and not turn.repeated:
            finished.append(turn.result.answers)
        return turn

    assistant.handle = watching
    return finished
