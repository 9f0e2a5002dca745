"""Talking to skill bots."""
