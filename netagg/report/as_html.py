"""report.html: one file that needs no network and no script."""

from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from math_core import LatexError, LatexToMathML

from ..audit.outcome import Rendering
from . import graph, wording
from .overview import Overview


def render(overview: Overview, pictures: Mapping[str, str]) -> str:
    """The page, given each plot's SVG by its id."""
    ids = _ids_on_page(overview)

    def anchor(id: str) -> str:
        """Empty for an entry that this run left out. The page's own anchors all hold a colon."""
        return quote(id, safe="") if id in ids else ""

    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(
        overview=overview, audit=overview.audit, say=wording, anchor=anchor, math=_math
    )
    return environment.get_template("page.html").render(
        pictures={id: b64encode(svg.encode()).decode() for id, svg in pictures.items()},
        cites=Markup(graph.cites(overview, anchor)),
        uses=Markup(graph.uses(overview, anchor)),
    )


def _ids_on_page(overview: Overview) -> set[str]:
    audit = overview.audit
    return {
        *overview.claims,
        *(section.id for section in audit.sections),
        *(quantities.id for quantities in audit.quantities),
        *(caveat.id for caveat in audit.caveats),
        *(outcome.claim.id for outcome in audit.assumptions),
        *(outcome.remark.id for outcome in audit.remarks),
        *(outcome.plot.id for outcome in audit.plots),
    }


_CONVERTER = LatexToMathML()


@cache
def _math(formula: Rendering, display: bool = False) -> Markup:
    """MathML, or the plain text if a symbol's LaTeX is broken."""
    try:
        return Markup(_CONVERTER.convert_with_local_state(formula.latex, displaystyle=display))
    except LatexError:
        return Markup('<code class="untypeset">{}</code>').format(formula.text)
