import re
from pathlib import Path, PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from askfew.inputs.errors import UserError
from askfew.skills.pages.blocks import BLOCK_LENGTH
from askfew.skills.pages.content import read_content
from askfew.skills.pages.links import Location
from askfew.skills.pages.page import SHOWN_LENGTH, HelpPage

BASE = "https://help.example.com/en/"


def read(source, name="billing/page.md", base=BASE):
    data = source if isinstance(source, bytes) else source.encode()
    return read_content(data, Path(name), Location(PurePosixPath(name), base))


def shown(source, name="billing/page.md", base=BASE):
    return "".join(
        block.joint + block.markdown for block in read(source, name, base).blocks
    ).strip()


@pytest.mark.parametrize(
    ("front_matter", "title"),
    [
        ("---\nlayout: help\ntitle: Billing: a guide\ntags:\n  - money\n---", "Billing: a guide"),
        ("---\ntitle: 'What''s new'  # a note\n---", "What's new"),
        ("---\r\ntitle: >-\r\n  Two\r\n  lines\r\n---", "Two lines"),
        ('+++\ntitle = "Refunds"\ndraft = false\n+++', "Refunds"),
        ("\ufeff---\n---", ""),
    ],
)
def test_front_matter_gives_the_title_and_is_not_shown(front_matter, title):
    assert read(f"{front_matter}\nText.").title == title
    assert shown(f"{front_matter}\nText.") == "Text."


def test_a_rule_at_the_top_is_no_front_matter():
    assert shown("---\n\nFirst words.\n\n---\n\nMore.") == "First words.\n\nMore."


@pytest.mark.parametrize("line", ["draft: true", "published: false"])
def test_a_draft_has_no_text(line):
    assert read(f"---\n{line}\n---\nSecret.").blocks == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["a.md", "a.htm"])
def test_any_usual_encoding_reads_alike(encoding, name):
    text = "Le café coûte 2 € à la cantine, et le thé est servi après la réunion."
    assert shown(text.encode(encoding), name) == text


@pytest.mark.parametrize("saved_as", ["iso-8859-2", "utf-8"])
def test_a_declared_encoding_counts_unless_the_file_is_utf8(saved_as):
    assert shown('<meta charset="iso-8859-2"><p>Hasło ś'.encode(saved_as), "a.html") == "Hasło ś"


@pytest.mark.parametrize(
    ("source", "markdown"),
    [
        ("One\nline, **bold** and `a*b`.", "One line, **bold** and `a*b`."),
        ("3. Open\n   - left\n   - right\n4. Close", "3. Open\n    - left\n    - right\n4. Close"),
        ("1. Run\n\n   ```sh\n   # ls\n   ```\n2. Wait", "1. Run\n\n```\n# ls\n```\n2. Wait"),
        ("|Plan|Price|\n|-|-|\n|Solo|$5|\n|Team||", "- **Solo** · Price: $5\n- **Team**"),
        ("|Years|Days|\n|-|-|\n|5|28|", "- **Years: 5** · Days: 28"),
        ("Setext {#anchor}\n---\nText <!-- private -->", "**Setext**\n\nText"),
        ('!!! warning "Careful"\n    It is final.', "**Careful**\n\nIt is final."),
        (":::tip\nSave first.\n:::\n{% include footer.html %}", "Save first."),
        (r"2 \* 3, first_name, C:\Temp", r"2 \* 3, first_name, C:\Temp"),
        ("It costs ~~$9~~ $5.", "It costs $5."),
    ],
)
def test_markdown_becomes_what_every_channel_shows(source, markdown):
    assert shown(source) == markdown


@pytest.mark.parametrize(
    ("href", "address"),
    [
        ("refunds.md#late", BASE + "billing/refunds#late"),
        ("../Mein%20Büro.html", BASE + "Mein%20B%C3%BCro"),
        ("../account/index.md", BASE + "account/"),
        ("#top", BASE + "billing/page#top"),
        ("files/form(1).pdf", BASE + "billing/files/form%281%29.pdf"),
        ("/pricing", "https://help.example.com/pricing"),
        ("https://other.example/a.html?x=1", "https://other.example/a.html?x=1"),
        ("mailto:help@example.com", "mailto:help@example.com"),
    ],
)
def test_links_and_images_get_whole_addresses(href, address):
    assert shown(f"See [this]({href}).") == f"See [this]({address})."
    assert shown(f"![A view]({href})") == f"[A view]({address})"


def test_a_link_that_cannot_be_followed_leaves_its_words():
    assert shown("See [refunds](refunds.md).![](a.png)", base=None) == "See refunds."
    assert shown('<a href="javascript:go()">Go</a> <a href="http://[">on</a>', "a.html") == "Go on"


SITE = """<!doctype html><title>Refunds</title><style>p {color: red}</style>
<body class="has-sidebar"><a class="skip-link" href="#c">Skip</a>
<div id="cookieBanner"><h2>Cookies</h2><p>We use cookies.</p><button>Accept</button></div>
<header><a href="/"><h1>Acme</h1></a></header><nav><a href="/">Home</a></nav>
<form><%s class="page with-sidebar"><ol class="breadcrumbs"><li>Billing</ol>
<h1>Refunds<a class="headerlink" href="#">¶</a></h1><script>track("<p>")</script>
<p>Press <button>Dispute</button> &amp; wait.<p hidden>Internal.<p style="display: none">Old.</p>
<section id="cookie-refunds"><h2>Cookie refunds</h2>None once eaten.</section>
<div class="article-votes">Was this helpful?</div></%s></form>
<aside>Popular pages</aside><footer>© Acme</footer>"""


@pytest.mark.parametrize("wrapper", ["main", "article", "div"])
def test_the_site_around_a_page_is_left_out(wrapper):
    assert shown(SITE % (wrapper, wrapper), "a.html") == (
        "**Refunds**\n\nPress Dispute & wait.\n\n**Cookie refunds**\n\nNone once eaten."
    )


@pytest.mark.parametrize(
    "folded",
    [
        "<details><summary>Why?</summary>Because.</details>",
        '<button aria-controls="a">Why?</button><div id="a" hidden>Because.</div>',
        '<h3><button>Why?</button></h3><div class="collapse" style="display:none">Because.</div>',
        "<dl><dt>Why?<dd>Because.</dl>",
        "<p><b>Why?</b><p>Because.",
    ],
)
def test_a_list_of_questions_is_read_as_sections(folded):
    [passage] = (page := HelpPage("FAQ", None, read(folded, "a.html").blocks)).passages()
    assert page.show(passage) == "**FAQ: Why?**\n\nBecause."


def test_merged_cells_keep_their_columns():
    table = """<table><tr><th>Zone<th>Size<th>Price
    <tr><td rowspan=2>EU<td>Small<td>5<tr><td>Large<td>9<tr><td colspan=2>Other<td>20</table>"""
    assert shown(table, "a.html").splitlines() == [
        "- **EU** · Size: Small · Price: 5",
        "- **EU** · Size: Large · Price: 9",
        "- **Other** · Price: 20",
    ]


@pytest.mark.parametrize("depth", [200, 500_000])
def test_deep_nesting_is_refused(depth):
    with pytest.raises(UserError, match=r"a\.html nests its elements more than 150 deep"):
        read("<div>" * depth + "text", "a.html")


@pytest.mark.parametrize("tags", ["<div>", "<b>", "<ul><li>"])
def test_nesting_up_to_the_limit_is_read(tags):
    assert shown(tags * (150 // tags.count("<")) + "text", "a.html").strip("-* ") == "text"


WORDS = st.text("ab1 *_`[]()\\#.!<>&é\n", max_size=30)
TAGS = [
    "p",
    "h1",
    "h2",
    "ul",
    "ol",
    "li",
    "table",
    "tr",
    "td",
    "th",
    "pre",
    "b",
    "i",
    "code",
    "a",
    "br",
    "details",
    "summary",
    "div",
]
SOUP = st.lists(
    WORDS
    | st.sampled_from([f"<{end}{tag}>" for tag in TAGS for end in ("", "/")])
    | st.sampled_from(['<a href="b.html">', '<td rowspan="2">', "Long sentence here. " * 40]),
    max_size=40,
).map("".join)


@given(SOUP, st.sampled_from(["a.md", "a.html"]))
def test_every_passage_of_any_page_is_shown_whole_and_within_bounds(source, name):
    page = HelpPage("Title", None, read(source, name).blocks)
    searched = set()
    for passage in page.passages():
        answer = page.show(passage)
        assert len(answer) < 4 * SHOWN_LENGTH
        assert all(page.blocks[at].markdown.strip() in answer for at in passage.blocks)
        searched.update(passage.blocks)
    assert searched >= {at for at, b in enumerate(page.blocks) if b.text and not b.level}


@given(st.text("ab *_`[]()\\.!", max_size=40))
def test_a_pages_text_stays_text(words):
    rendered = MarkdownIt("js-default").render(shown(f"<p>x {words} x", "a.html"))
    assert LexborHTMLParser(rendered).text().split() == f"x {words} x".split()


@pytest.mark.parametrize("piece", ["A [short link](a.md) ends here. ", "word ", "字"])
def test_a_long_paragraph_is_cut_without_loss(piece):
    blocks = read(piece * 3_000).blocks
    assert max(len(block.text) for block in blocks) <= 1.5 * BLOCK_LENGTH
    words = re.sub(r"\(a.md\)|[\[\] ]", "", piece * 3_000)
    assert "".join(block.text for block in blocks).replace(" ", "") == words
    assert all(block.markdown.count("[") == block.markdown.count(")") for block in blocks)
