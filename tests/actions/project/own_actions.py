"""A team's own actions, as they would write them."""

import sqlite3
import threading
from decimal import Decimal

from rasa_sdk import Action, ActionExecutionRejection, FormValidationAction
from rasa_sdk.events import SlotSet

database = sqlite3.connect(":memory:")
started, released = threading.Event(), threading.Event()


class Echo(Action):
    def name(self):
        return "action_echo"

    def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message(f"{len(tracker.events)} events", json_message=domain)
        [count] = database.execute("select 2").fetchone()
        return [SlotSet("price", count * Decimal("1.5")), SlotSet("seen", tracker.slots)]


class Ticket(Action):
    def name(self):
        return "action_ticket"

    async def run(self, dispatcher, tracker, domain):
        dispatcher.utter_message(f"Ticket opened: {tracker.get_slot('askfew_outcome')}")


class Reject(Action):
    def name(self):
        return "action_reject"

    def run(self, dispatcher, tracker, domain):
        raise ActionExecutionRejection(self.name(), "Not now.")


class Crash(Action):
    def name(self):
        return "action_crash"

    def run(self, dispatcher, tracker, domain):
        raise ValueError(tracker.get_slot("diagnosis"))


class Block(Action):
    def name(self):
        return "action_block"

    def run(self, dispatcher, tracker, domain):
        started.set()
        return [SlotSet("released", released.wait(10))]


class ValidateOrder(FormValidationAction):
    def name(self):
        return "validate_order_form"

    def validate_size(self, value, dispatcher, tracker, domain):
        return {"size": value.upper()}
