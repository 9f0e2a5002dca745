"""Choosing a skill, asking it, and what people do with its answer."""
