"""How the reports write figures."""

KINDS = {"number": "number", "yesno": "yes/no", "choice": "choice", "multi": "multi-select"}


def share(value: float) -> str:
    """A whole percentage that says none or all only if it is so."""
    if 0 < value < 0.01:
        return f"{value:.1%}" if value >= 0.001 else "<0.1%"
    return ">99%" if 0.99 < value < 1 else f"{value:.0%}"
