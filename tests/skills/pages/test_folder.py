import os

import pytest

from askfew.inputs.errors import UserError
from askfew.skills.pages import folder as folders
from askfew.skills.pages.cache import ContentCache
from askfew.skills.pages.folder import distinct_titles, read_folder
from tests.support.skills import write_pages

BASE = "https://help.example.com/"


@pytest.fixture
def read(tmp_path):
    def read(files):
        pages = write_pages(tmp_path / "pages", files)
        return read_folder(pages, BASE, ContentCache(tmp_path / "cache"))

    return read


def test_pages_are_named_titled_and_linked(read):
    pages = read(
        {
            "index.md": "# Welcome\nHello.",
            "billing/README.md": "All about bills.",
            "billing/v1.2 notes.markdown": "Intro.\n## First heading\nText.",
            "Bu\u0308ro/100% sicher?.HTM": "<title>Sicher</title><h1>Ja</h1>Text.",
            "reset_your-password.md": "No heading.",
            "both.html": "<h1>Built</h1>One.",
            "both.md": "---\ntitle: Source\n---\n# Other\nTwo.",
        }
    )
    assert {name: (page.title, page.link.removeprefix(BASE)) for name, page in pages.items()} == {
        "index": ("Welcome", ""),
        "billing/README": ("Billing", "billing/"),
        "billing/v1.2 notes": ("First heading", "billing/v1.2%20notes"),
        "Büro/100% sicher?": ("Sicher", "B%C3%BCro/100%25%20sicher%3F"),
        "reset_your-password": ("Reset your password", "reset_your-password"),
        "both": ("Built", "both"),
        "both.md": ("Source", "both"),
    }


def test_what_is_no_page_is_left_out(read, tmp_path, caplog):
    write_pages(tmp_path, {"private/pay.md": "Salaries.", "pages/a.md": "# A\nText."})
    (tmp_path / "pages/leak.md").symlink_to(tmp_path / "private/pay.md")
    (tmp_path / "pages/leaks").symlink_to(tmp_path / "private")
    (tmp_path / "pages/0-alias.md").symlink_to("a.md")
    (tmp_path / "pages/loop.md").symlink_to("loop.md")
    os.mkfifo(tmp_path / "pages/pipe.md")
    files = dict.fromkeys([".git/x.md", "._a.md", "node_modules/x.md", "notes.txt"], "Words.")
    files |= {"empty.md": "", "stub.md": "# Soon", "index.md": "# Contents\n- [A](a.md)"}
    assert list(read(files)) == ["a"]
    assert "leak.md is left out" in caplog.text


def test_the_sites_name_and_unmarked_text_are_left_out(read):
    def page(title, topic):
        menu = "<p><a href='/'>Home</a>"
        body = f"<h1>{topic}</h1>{menu}<p>Open Settings.<ol><li>Pick {topic}.<li>Save.</ol>"
        return f"<title>{title}</title><div>Call us today</div>{body}<div>© Acme</div>"

    titles = {"Bills": "Your bills | Acme", "Cards": "Acme - Cards", "Loans": "Acme"}
    pages = read({f"{topic}.html": page(title, topic) for topic, title in titles.items()})
    assert [each.title for each in pages.values()] == ["Your bills", "Cards", "Loans"]
    assert [b.text for b in pages["Cards"].blocks] == [
        "Cards",
        "Open Settings.",
        "Pick Cards.",
        "Save.",
    ]


def test_pages_of_one_title_get_different_buttons(read):
    names = ["ios/setup", "android/a", "android/b", "top"]
    pages = read({f"{name}.md": f"# Setup\nFor {name}." for name in names})
    assert sorted(distinct_titles(pages).values()) == [
        "Setup",
        "Setup (android/a)",
        "Setup (android/b)",
        "Setup (ios)",
    ]


def test_all_bad_files_are_named_at_once(read):
    with pytest.raises(UserError, match=r"(?s)big.md is larger than .* 5 MB.*image.md is not"):
        read({"big.md": "x" * 5_000_001, "image.md": "\0\1\0\0\2\0\0\0\3", "good.md": "Text."})


@pytest.mark.parametrize(
    ("limit", "message"), [("MAX_PAGES", "more than 2 pages"), ("MAX_CHARACTERS", "2 characters")]
)
def test_a_folder_past_a_limit_is_refused(read, monkeypatch, limit, message):
    monkeypatch.setattr(folders, limit, 2)
    with pytest.raises(UserError, match=message):
        read({f"{name}.md": name for name in "abc"})
