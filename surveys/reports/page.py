"""Renders the templates beside this file. A page is one file that needs nothing else."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from askfew.surveys import charts
from askfew.surveys.reports.figures import KINDS, share
from askfew.surveys.spelling import counted, shortened


def render_page(template: str, **values: object) -> str:
    """A template that extends base.html needs a `questionnaire` among the values."""
    environment = Environment(
        loader=PackageLoader("askfew.surveys", "reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        chart_style=charts.STYLE,
        counted=counted,
        kinds=KINDS,
        plain=charts.plain,
        share=share,
        shortened=shortened,
    )
    return environment.get_template(template).render(values)
