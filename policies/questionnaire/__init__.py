"""Adaptive questionnaires by approximate dynamic programming."""
