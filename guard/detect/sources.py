"""The built-in rules, in order of precedence."""

from ..core.finding import Finding
from ..core.priority import give_way
from ..text.placeholders import blank_out
from .context import Context, Source
from .rules import (
    addresses,
    after_cue,
    dialogue,
    disguised,
    fields,
    file_names,
    identifiers,
    logins,
    mail,
    network,
    numbers,
    phrases,
    secrets,
)
from .tables import rule as headers

# Where two rules find the same value, the label of the earlier one is kept.
RULES: list[Source] = [
    secrets.find,
    headers.find,
    after_cue.find,
    fields.find,
    network.find,
    identifiers.find,
    numbers.find,
    dialogue.find,
    disguised.find,
    addresses.find,
    phrases.find,
    logins.find,
    mail.find,
    file_names.find,
]


def find_by_rule(context: Context) -> list[Finding]:
    """Findings may overlap."""
    text = blank_out(context.text)
    findings: list[Finding] = []
    for rule in RULES:
        give_way()
        findings += rule(text, context)
    return findings
