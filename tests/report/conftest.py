from dataclasses import replace
from pathlib import Path

import pytest

from netagg.audit.runner import audit
from netagg.report import Overview, render


@pytest.fixture(scope="session")
def sample():
    return audit(claims=Path(__file__).with_name("claims"), workers=2)


@pytest.fixture(scope="session")
def reports(sample):
    return render(Overview(sample))


@pytest.fixture
def changed(sample):
    """The sample audit with some fields of one claim or result replaced."""

    def change(id, **fields):
        def within(entries):
            return [replace(entry, **fields) if entry.id == id else entry for entry in entries]

        return replace(sample, claims=within(sample.claims), results=within(sample.results))

    return change
