"""Calling skill bots. The names here are what a Python class needs to be one."""

from askfew.policies.routing.decision import Bid
from askfew.skills.values import Answer, Declined, Request

__all__ = ["Answer", "Bid", "Declined", "Request"]
