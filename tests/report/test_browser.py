"""The page in Chromium: every link lands, every formula is laid out, and nothing sticks out."""

import json
import os
import re
import shutil
import subprocess
from html import unescape
from pathlib import Path

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
COMMITTED = Path(__file__).parents[2] / "reports" / "report.html"
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--allow-file-access-from-files",
    *["--no-sandbox"] * (os.geteuid() == 0),  # it does not start as root otherwise
]

# The report allows no script, so a page around it does the measuring.
INSPECTOR = """<!DOCTYPE html>
<iframe src="report.html" width="390" height="800"></iframe>
<iframe src="report.html" width="1400" height="800"></iframe>
<script>
function inspect({contentDocument: page}) {
  const all = selector => [...page.querySelectorAll(selector)];
  const box = element => element.getBoundingClientRect();
  const links = all("a").map(a => a.getAttribute("href") ?? a.getAttribute("xlink:href"));
  const fractions = all("mfrac").map(fraction => [...fraction.children].map(box));
  return {
    counts: [links, all("svg a"), all("math"), fractions, all("img")].map(found => found.length),
    faults: {
      links: links.filter(link => !page.getElementById(link.slice(1))),
      untypeset: all(".untypeset, merror").map(element => element.textContent),
      invisible: all("math").filter(math => !box(math).width).map(math => math.textContent),
      flat: fractions.filter(([above, below]) => above.bottom > below.top + 1),
      pictures: all("img").filter(image => !image.naturalWidth).map(image => image.alt),
      unfilled: all(".node path").filter(path => getComputedStyle(path).fill == "rgb(0, 0, 0)"),
      overflow: [page.documentElement].filter(root => root.scrollWidth > root.clientWidth),
    },
  };
}
onload = () => {
  const found = [...document.querySelectorAll("iframe")].map(inspect);
  document.body.innerHTML = "<pre></pre>";
  document.querySelector("pre").textContent = JSON.stringify(found);
};
</script>"""


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
@pytest.mark.parametrize("which", ["sample", "committed"])
def test_links_and_formulas(which, reports, tmp_path):
    if which == "committed" and not COMMITTED.exists():
        pytest.skip("no report has been written")
    page = reports["report.html"].encode() if which == "sample" else COMMITTED.read_bytes()
    (tmp_path / "report.html").write_bytes(page)
    (inspector := tmp_path / "inspector.html").write_text(INSPECTOR)
    command = [CHROMIUM, *FLAGS, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom"]
    dumped = subprocess.run([*command, inspector.as_uri()], capture_output=True, timeout=120)
    narrow, wide = json.loads(unescape(re.search(r"<pre>(\[.*)</pre>", dumped.stdout.decode())[1]))
    for found in (narrow, wide):
        assert all(found["counts"])
        assert {kind: faults for kind, faults in found["faults"].items() if faults} == {}
