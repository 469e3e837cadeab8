"""What each report holds, and that text stays text in it."""

import json
import re
from dataclasses import replace
from html import unescape
from html.parser import HTMLParser
from math import nextafter
from xml.etree import ElementTree

import matplotlib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from netagg.audit import Curve
from netagg.audit.outcome import Mutant, Rendering
from netagg.errors import InputError
from netagg.report import Overview, render
from netagg.report.as_markdown import escape
from netagg.report.plots import svg

MARKED_UP = """<b id="x">a</b> *b* _c_ [d](e) `f` | $g$ &amp; \\N "h" ~~i~~"""
MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.ids, self.links, self.text = [], [], [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.ids += [value for key, value in attributes if key == "id"]
        self.links += [value for key, value in attributes if key in ("href", "xlink:href", "src")]

    def handle_data(self, data):
        self.text += data


def test_json_has_the_documented_fields(reports):
    report = json.loads(reports["report.json"])
    assert report["format"] == 1
    assert [
        (r["id"], r["verdict"], r["printed_proof"], r["assumes"]) for r in report["results"]
    ] == [
        ("lemma-9.1", "proved", None, ["sample-axiom"]),
        ("theorem-9.2", "checked", "refuted", []),
    ]
    assert [result["id"] for result in report["our_results"]] == ["doubling"]
    claims = {claim["id"]: claim for claim in report["claims"]}
    assert claims["square-is-larger"]["witness"] == {"n": "1"}
    assert claims["triangular"]["evidence"][0]["scope"] == "1 <= n <= 12"
    assert claims["triangular"]["mutants"].keys() == {"tried", "refuted"}
    assert claims["known-bound"]["verdict"] == "cited"
    assert report["quantities"][0]["values"]["a third"]["exact"] == "1/3"
    assert "z3-solver" in report["versions"]


def test_an_assumption_never_passes(reports):
    (assumption,) = json.loads(reports["report.json"])["assumptions"]
    assert assumption["survived"] and "verdict" not in assumption
    card = re.search(r'id="sample-axiom">(.*?)</article>', reports["report.html"], re.S)[1]
    row = re.search(r"\| sample-axiom .*", reports["report.md"])[0]
    for shown in (card, row):
        assert "tested" in shown and "PASS" not in shown and "UNDECIDED" not in shown


def test_markdown_opens_with_the_table_and_shows_the_main_plot(reports):
    markdown = reports["report.md"]
    row = "| **Theorem 9.2** Triangular numbers | PASS checked | **FAIL** | exact: n <= 12 |"
    assert row in markdown.splitlines()[:16]
    assert "![Thirds](report.svg)" in markdown and "<svg" in reports["report.svg"]


def assert_self_contained(page):
    assert "script" not in page.tags
    assert len(page.ids) == len(set(page.ids))
    for link in page.links:
        assert link.startswith("data:") or (link[0] == "#" and link[1:] in page.ids), link


def test_the_page_is_self_contained_and_has_every_entry(reports, sample):
    page = Page(reports["report.html"])
    assert_self_contained(page)
    assert {"off-by-one", "on-trust", "picture", "sample-numbers"} <= set(page.ids)
    assert {claim.id for claim in sample.claims} <= set(page.ids)
    assert page.tags.count("svg") == 2
    assert "netagg show off-by-one" in page.text and "fails at n = 1" in page.text


def test_mutants_say_no_more_than_was_found(changed, sample):
    witness = next(claim.witness for claim in sample.claims if claim.witness)
    mutants = [Mutant("A", None, "n <= 3", widens=True), Mutant("B", witness, "", widens=True)]
    page = Page(render(Overview(changed("triangular", mutants=mutants)))["report.html"])
    assert "A: not refuted on n <= 3\n" in page.text
    assert "B: refuted at n = 1, so that end of the range is sharp" in page.text


def renamed(value, old, new):
    """An audit with one string replaced wherever it stands."""
    if isinstance(value, str):
        return new if value == old else value
    if isinstance(value, list | tuple):
        return (
            [renamed(item, old, new) for item in value]
            if type(value) is list
            else tuple(renamed(item, old, new) for item in value)
        )
    if fields := getattr(value, "__dataclass_fields__", None):
        return replace(value, **{f: renamed(getattr(value, f), old, new) for f in fields})
    return value


@pytest.mark.parametrize(
    "old",
    ["lemma-9.1", "square-is-larger", "Triangular numbers", "The step fails at n = 1.", "A line."],
)
def test_a_users_text_stays_text(sample, reports, old):
    marked = render(Overview(renamed(sample, old, MARKED_UP)))
    page = Page(marked["report.html"])
    assert_self_contained(page)
    assert MARKED_UP in page.text and "b" not in page.tags
    shown, plain = (Page(MARKDOWN.render(each["report.md"])) for each in (marked, reports))
    assert MARKED_UP in shown.text and shown.tags == plain.tags


def test_an_odd_id_stays_text_in_the_graph(sample):
    html = render(Overview(renamed(sample, "lemma-9.1", MARKED_UP)))["report.html"]
    assert MARKED_UP in Page(html[html.index("<svg") : html.index("</svg>")]).text


@settings(derandomize=True, max_examples=400, database=None)
@given(st.text("a1 \\`*_[]()<>|&;#!~$=+-.\n", min_size=1).filter(str.strip))
def test_escaped_markdown_renders_as_the_text(text):
    paragraph = re.fullmatch(r"<p>([^<]*)</p>\n", MARKDOWN.render(escape(text)))
    assert unescape(paragraph[1]) == " ".join(text.split())


def test_broken_latex_is_shown_as_plain_text(changed):
    audit = changed("triangular", statement=Rendering("f(n) < 1", r"\nosuchcommand{n} < 1"))
    assert '<code class="untypeset">f(n) &lt; 1</code>' in render(Overview(audit))["report.html"]


def test_a_plot_ignores_last_bits_and_the_users_settings(sample, reports):
    (plot,) = sample.plots
    curves = [replace(c, y=[nextafter(y, 2) for y in c.y]) for c in plot.curves]
    with matplotlib.rc_context({"axes.facecolor": "red"}):
        assert svg(replace(plot, curves=curves)) == reports["report.svg"]


def test_a_plots_label_stays_text(sample):
    drawing = svg(replace(sample.plots[0], curves=[Curve(MARKED_UP, [1, 2], [1, 2])]))
    assert MARKED_UP in ElementTree.fromstring(drawing).itertext()


def test_a_plot_that_cannot_be_drawn_is_named(sample):
    with pytest.raises(InputError, match="the plot picture cannot be drawn"):
        svg(replace(sample.plots[0], curves=[Curve("ragged", [1, 2], [1])]))
