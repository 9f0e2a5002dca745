"""Adapters between the assistant and the places where people chat."""
