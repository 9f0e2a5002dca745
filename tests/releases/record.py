"""Record what a release stores, by using it as an operator and their users would.

With that release's `askfew` on PATH: `python tests/releases/record.py tests/releases/VERSION`.
"""

import csv
import gzip
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

CONFIG = """\
questionnaires:
  triage:
    path: triage
    on_finish: {webhook: "http://127.0.0.1:PORT/tickets"}
skills:
  payroll: {kind: faq, path: payroll.yml}
  travel: {kind: faq, path: travel.yml}
router: {ask_share: 1, seed: 0}
# Long enough that nothing recorded here ever expires.
retention: {conversation_days: 36500, rating_days: 36500, decision_days: 36500, run_days: 36500}
"""
FAQS = {
    "payroll": (["when is payday", "when is my salary paid"], "Payday is the 25th."),
    "travel": (["book a flight", "I need a hotel room"], "Trips are booked in the portal."),
}
START = '/start_questionnaire{"name": "triage"}'


def write_project(folder, webhook_port):
    """A config, two FAQs, and a questionnaire that is trained on synthetic tickets."""
    (folder / "askfew.yml").write_text(CONFIG.replace("PORT", str(webhook_port)))
    for name, (examples, answer) in FAQS.items():
        entries = {"intents": {name: {"examples": examples, "answer": answer}}}
        (folder / f"{name}.yml").write_text(json.dumps(entries) + "\n")
    chance, rows = random.Random(0), [("powers_on", "light", "age", "cause")]
    for _ in range(300):
        on, light = chance.choice(["yes", "no"]), chance.choice(["green", "amber", "dark"])
        age = chance.randrange(12)
        if on == "yes":
            rows.append((on, light, age, "worn out" if age > 5 else "software"))
        else:
            rows.append((on, light, age, "charger" if light == "dark" else "display"))
    with (folder / "tickets.csv").open("w") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
    flags = ["--target", "cause", "--budget", "2", "--always", "powers_on", "--out", "triage"]
    askfew(folder, "train", "tickets.csv", *flags)
    (folder / "triage" / "report.html").unlink()


def askfew(folder, *arguments):
    return subprocess.check_output(["askfew", *arguments], cwd=folder, text=True)


@contextmanager
def serving(folder):
    command = ["askfew", "serve", "--port", "0", "--private-port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            public, console = (server.stdout.readline().split()[-1] for _ in range(2))
            yield public, console.removesuffix("/console")
        finally:
            server.terminate()


def use(folder, public, private):
    """Leave some of everything in Redis, and return the buttons that can still be clicked."""

    def post(url, body):
        return urlopen(url, body.encode()).read().decode()

    def say(sender, *messages):
        for message in messages:
            body = json.dumps({"sender": sender, "message": message})
            replies = json.loads(post(f"{public}/webhooks/rest/webhook", body))
        return replies

    def teach_on_review(text, skill):
        say("asker", text)
        page = urlopen(f"{private}/console/review").read().decode()
        [id] = set(re.findall(r'name="id" value="(\w+)"', page))
        post(f"{private}/console/review", urlencode({"id": id, "skill": skill}))

    def teach_on_explain(text, skill):
        post(f"{private}/console/explain", urlencode({"query": text, "skill": skill}))

    run = say("finished", START, "yes", "9")[0]["custom"]["askfew_result"]["run"]
    post(f"{private}/outcomes", json.dumps({"run": run, "outcome": "software"}))
    say("finished too", START, "no", "dark")
    say("rater", "what day is my salary paid", "5")
    teach_on_review("where is my zebra voucher", "travel")
    teach_on_explain("the okapi scheme", "payroll")
    askfew(folder, "forget", "nobody")  # It writes a snapshot. What follows is only in the stream.
    say("later rater", "book me a flight to Oslo", "4")
    teach_on_explain("giraffe allowance rules", "travel")
    say("unanswered", "how tall is a volcano")
    say("confirming", START, "no", "ambr")
    half_done, unrated = say("half done", START, "no"), say("unrated", "when is payday")
    time.sleep(2)
    return {"half done": half_done[-1]["buttons"], "unrated": unrated[-1]["buttons"]}


def record(out):
    refusing = HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler)  # So that webhooks stay owed.
    threading.Thread(target=refusing.serve_forever, daemon=True).start()
    with refusing, tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_project(folder, refusing.server_port)
        with serving(folder) as addresses:
            seen = {"buttons": use(folder, *addresses)}
        seen["predictions"] = askfew(folder, "predict", "triage", "tickets.csv", "--confidence")
        for records in ("runs", "decisions"):
            lines = askfew(folder, "export", records, "--format", "jsonl").splitlines()
            seen[records] = [json.loads(line) for line in lines]
        shutil.copytree(folder, out, ignore=shutil.ignore_patterns(".askfew"))
        (out / "seen.json").write_text(json.dumps(seen) + "\n")
        (out / "appendonlydir").mkdir()
        for file in (folder / ".askfew" / "appendonlydir").iterdir():
            packed = gzip.compress(file.read_bytes(), mtime=0)
            (out / "appendonlydir" / f"{file.name}.gz").write_bytes(packed)


if __name__ == "__main__":
    record(Path(sys.argv[1]))
