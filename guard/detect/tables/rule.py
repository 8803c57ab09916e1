"""The rule that masks a cell by its column's header, its form label or its JSON key."""

from collections.abc import Iterator

from ...core.finding import Finding
from ..context import Context
from ..rules.after_cue import as_named
from .values import digits_in

_FAMILIES = {"BANK", "BANK_BRANCH", "PHONE", "BUSINESS_PHONE", "RRN"}


def with_own_label(text: str, finding: Finding) -> Finding:
    """The label that a value bears, where its column's label is only the family."""
    if finding.label not in _FAMILIES:
        return finding
    value = text[finding.start : finding.end]
    is_cut = finding.label == "RRN" and digits_in(value) not in (7, 13)
    label = "RRN" if is_cut else as_named(finding.label, value)
    return finding if label == finding.label else finding._replace(label=label)


def find(text: str, context: Context) -> Iterator[Finding]:
    tables = context.tables
    return (with_own_label(tables.text, finding) for finding in tables.by_header)
