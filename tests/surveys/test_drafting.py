"""What is inferred from a table gives way to what the user said."""

from askfew.policies.questionnaire.design import Rule
from askfew.surveys.instructions import Instructions
from askfew.surveys.training import train_folder
from tests.support.tables import drafted, patients, save, with_column


def test_a_known_column_gets_no_rule(tmp_path):
    cells = [str(5 + n % 20) if row[3] == "yes" else "" for n, row in enumerate(patients()[1:])]
    given = Instructions(known=["cigarettes"])
    assert not drafted(tmp_path, with_column("cigarettes", cells), instructions=given).design.ask_if


def test_a_question_keeps_the_kind_that_a_written_rule_needs(tmp_path):
    table = save(tmp_path, with_column("mood", range(20)))
    train_folder(table, "outcome", 2, tmp_path / "out", effort=0.01)
    file = tmp_path / "out" / "questionnaire.yml"
    rule = "  city:\n    ask_if: {question: mood, low: 1}\n"
    file.write_text(file.read_text().replace("  city:\n", rule))
    design = drafted(tmp_path, with_column("mood", range(4))).design
    assert design.ask_if == {"city": Rule("mood", low=1)}
