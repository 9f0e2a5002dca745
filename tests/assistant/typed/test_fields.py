"""The kinds of field to collect, as people type them."""

import time
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askfew.assistant.config.words import ENGLISH
from askfew.assistant.typed.fields import corrected_contact, own_contact, read_field, read_given
from askfew.surveys.question import TicketField

TODAY = date(2026, 3, 18)  # A Wednesday.
KINDS = ("text", "email", "phone", "date", "number")
AROUND = st.sampled_from(["{}", "it's {} thanks", "Sure: {}.", "({})", '"{}"', "use {}, please!"])


def field(kind):
    return TicketField("x", "Well?", kind)


def read(kind, text, today=TODAY):
    """The value if it is sure, and otherwise a list of those to choose from."""
    found = read_field(text, field(kind), ENGLISH, today)
    return list(found.values) if found.sure is None else found.sure


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann.O'Neil+it@Mail.Example.co.uk.", "Ann.O'Neil+it@mail.example.co.uk"),
        ("<mailto:ann@example.com|ann@example.com>", "ann@example.com"),
        ("[Ann](mailto:ann@example.com?subject=hi)", "ann@example.com"),
        ("Ann Lee <ann@example.com>", "ann@example.com"),
        ("'ann@example.com'", "ann@example.com"),
        ("jörg@bücher.example", "jörg@bücher.example"),
        ("not ann@example.com but bo@example.com", "bo@example.com"),
        ("ann@example.com or bo@example.com", ["ann@example.com", "bo@example.com"]),
        *((text, []) for text in ("ann@example", "ann@", "a@@b.com", "a..b@c.com", "a@b..com")),
        *((text, []) for text in ("ann@example,com", "@ann", "a@b.c", "a@b.com@c.com", "ann")),
    ],
)
def test_email(text, expected):
    assert read("email", text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("call me on +44 (0)20 7946 0123 after 5", "+44 (0)20 7946 0123"),
        ("(415) 555-0132 x12", "(415) 555-0132 x12"),
        ("<tel:+14155550132|415-555-0132>", "+14155550132"),
        ("415.555.0132", "415.555.0132"),
        ("06.12.34.56.78", "06.12.34.56.78"),
        ("٠٥٠١٢٣٤٥٦٧", "0501234567"),
        ("07700 900123 or 020 7946 0123", ["07700 900123", "020 7946 0123"]),
        *((text, []) for text in ("12345", "2026-03-14", "14/03/2026", "192.168.10.12", "1" * 16)),
        *((text, []) for text in ("INC-12345678", "5551234567@example.com", "4111 " * 4)),
    ],
)
def test_phone(text, expected):
    assert read("phone", text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("it hasn't worked since yesterday", "2026-03-17"),
        ("the day before yesterday", "2026-03-16"),
        ("last Monday", "2026-03-16"),
        ("last Wednesday", "2026-03-11"),
        ("since Friday", "2026-03-13"),
        ("Monday last week", "2026-03-09"),
        ("next Monday", "2026-03-23"),
        ("three days ago", "2026-03-15"),
        ("in a week", "2026-03-25"),
        ("the third of March", "2026-03-03"),
        ("March 1st", "2026-03-01"),
        ("Sat 14 Mar at 10:30", "2026-03-14"),
        ("Dec 24", "2025-12-24"),
        ("14-Mar-85", "1985-03-14"),
        ("14/3", "2026-03-14"),
        ("2026-03-14T09:30:00Z", "2026-03-14"),
        ("Friday 03/04/2026", "2026-04-03"),
        ("not yesterday, today", ["2026-03-18"]),
        ("03/04", ["2026-04-03", "2026-03-04"]),
        ("Friday", ["2026-03-13", "2026-03-20"]),
        ("next Friday", ["2026-03-20", "2026-03-27"]),
        ("1 September", ["2025-09-01", "2026-09-01"]),
        ("a week before 14 March", ["2026-03-14"]),
        *((text, []) for text in ("31 February", "13/13/2026", "March", "March 2026", "soon", "7")),
        ("can I book a desk for tomorrow?", []),
    ],
)
def test_date(text, expected):
    assert read("date", text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("it's twelve, thanks", 12),
        ("0", 0),
        ("the whole second floor so 40 of us", [2, 40]),
        ("we counted 35 people in our team affected", [35]),
        ("lots", []),
    ],
)
def test_number(text, expected):
    assert read("number", text) == expected


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("email", "My laptop died, reach me at ann@example.com", "ann@example.com"),
        ("email", "Laptop died. ann@example.com", "ann@example.com"),
        ("email", "odd mail from x@evil.example, my email is ann@example.com", "ann@example.com"),
        ("email", "I got a strange mail from x@evil.example", None),
        ("email", "I can't send my email to bo@example.com", None),
        ("phone", "screen is dead, call me on 07700 900123", "07700 900123"),
        ("phone", "screen is dead. Phone: 415-555-0132", "415-555-0132"),
        ("phone", "my order number is 12345678", None),
        ("phone", "it shows an error, 80070057", None),
    ],
)
def test_only_the_senders_own_contact_is_taken_from_an_opening(kind, text, expected):
    assert own_contact(text, field(kind)) == expected


@pytest.mark.parametrize(
    ("asked", "text", "expected"),
    [
        ("When did it start?", "2 April", "2025-04-02"),
        ("When did it start?", "19 March", "2026-03-19"),
        ("When did it start?", "Friday", "2026-03-13"),
        ("When do you need it?", "1 March", "2027-03-01"),
        ("When do you need it?", "Friday", "2026-03-20"),
    ],
)
def test_the_tense_of_the_question_settles_a_year_or_a_week(asked, text, expected):
    assert read_field(text, TicketField("x", asked, "date"), ENGLISH, TODAY).sure == expected


def test_a_correction_is_told_from_a_new_query():
    def corrected(text):
        return corrected_contact(text, field("email"), ENGLISH)

    assert corrected("sorry, my email is ann@example.org") == "ann@example.org"
    assert corrected("how do I block spam@example.org?") is None


@given(st.emails(), AROUND)
def test_any_ordinary_address_is_found_whole_or_not_at_all(address, around):
    mailbox, domain = address.rsplit("@", 1)
    whole = f"{mailbox}@{domain.lower()}".lstrip("'*`")  # As in *bold*.
    found = read("email", around.format(address))
    assert found == whole if mailbox.isalnum() else found in (whole, [])


@given(st.from_regex(r"\+?[0-9]{3}[ -]?[0-9]{3}[ -]?[0-9]{4}", fullmatch=True), AROUND)
def test_any_phone_number_is_found(number, around):
    assert read("phone", around.format(number)) == number


@given(
    st.dates(date(1900, 1, 1), date(2100, 1, 1)),
    st.sampled_from(
        ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%-d %B %Y", "%b %-d, %Y", "%A %d %b %Y"]
    ),
    AROUND,
)
def test_a_written_date_is_never_taken_for_another(day, form, around):
    found = read("date", around.format(day.strftime(form)))
    ambiguous = form[1] in "dm" and day.day <= 12 and day.day != day.month
    assert day.isoformat() in found if ambiguous else found == day.isoformat()
    assert isinstance(found, list) == ambiguous


@given(st.dates(date(2000, 1, 1), date(2100, 1, 1)), st.integers(0, 6))
def test_last_weekday_is_within_the_week_before(today, weekday):
    name = date(2024, 1, 1 + weekday).strftime("%A")
    found = date.fromisoformat(read("date", f"last {name}", today))
    assert found.weekday() == weekday and 1 <= (today - found).days <= 7


@given(st.sampled_from(KINDS), st.text() | st.text("0123456789/-.@+ ()marchy"))
def test_what_is_stored_reads_as_itself(kind, text):
    for value in read_field(text, field(kind), ENGLISH, TODAY).values:
        assert read_given(value, field(kind), ENGLISH, TODAY) == value


@pytest.mark.parametrize("piece", ["a", "a.", "1 ", "a@", "a@b-", "<mailto:", "[", "+", "a'"])
def test_a_long_opening_is_read_quickly(piece):
    started = time.process_time()
    for kind in ("email", "phone"):
        own_contact((piece * 2000)[:2000], field(kind))
    assert time.process_time() - started < 0.2
