"""Addresses that belong to nobody: those of examples, and the defaults of common products."""

import re
from ipaddress import ip_address, ip_network

from .word_lists import word_list

_EXAMPLE_DOMAIN = re.compile(
    r"(?i)(?:[\w-]+\.)*(?:example\.(?:com|org|net|edu|co\.kr|co\.uk)|example|test|invalid|localhost)"
    r"|(?:(?:your|my|some)-?)?(?:domain|company|site|website|server|host|e?mail|org)\.(?:com|org|tld)"
    r"|(?:test|foo|bar|baz|sample|abc|xyz|xxx|[abc])\.(?:com|org|net|bar)"
)
_FOR_DOCUMENTATION = [
    ip_network(each)
    for each in ("192.0.2.0/24", "198.51.100.0/24", "203.0.113.0/24", "2001:db8::/32")
]
# Gateways, and the first addresses that routers, Docker, VirtualBox and Kubernetes hand out.
_DEFAULT_ADDRESS = re.compile(
    r"""(?x) 192\.168\.\d+\.(?:1|254|255) | 192\.168\.[01]\.(?:2|10|100|101)
    | 192\.168\.(?:33\.10|49\.2|56\.10[01]?|65\.2|99\.100) | 172\.(?:1[6-9]|2\d|3[01])\.0\.[1-3]
    | 10\.(?:0|1|8|10|42|43|244)\.[01]\.[12] | 10\.0\.2\.(?:2|3|15) | 10\.96\.0\.10? | 10\.43\.0\.10
    | 10\.10\.10\.10? | 169\.254\.(?:169\.25[34]|170\.2) | fe80::1 | 1\.2\.3\.4 | 123\.123\.123\.123
    | 123\.45\.67\.89"""
)
_MARKED_AS_A_SERVICE = re.compile(
    r"(?:svc|srv|systemd|your|dwm|umfd)[-_.].*|your(?:name|user|login).*|_[a-z]+|.*(?:\$|[-_]bot)"
)


def is_example_mailbox(address: str) -> bool:
    """A made-up mailbox at a made-up domain. A person's name there may be a real person's."""
    mailbox, _, domain = address.lower().rpartition("@")
    words = re.findall(r"[^\W\d_]+", mailbox)
    is_made_up = word_list("names", "examples", "mailboxes").issuperset(words)
    return mailbox == "example" or (is_made_up and bool(_EXAMPLE_DOMAIN.fullmatch(domain)))


def is_example_address(value: str) -> bool:
    """`value` is a valid IP address."""
    address = ip_address(value)
    return bool(_DEFAULT_ADDRESS.fullmatch(value)) or any(
        address in network for network in _FOR_DOCUMENTATION
    )


def is_service_account(login: str) -> bool:
    """Whether it is a login of the system or of a program, such as `www-data` or `svc_backup`."""
    login = login.lower()
    words = re.findall(r"[^\W\d_]+", login)
    is_listed = bool(words) and word_list("names", "logins", "service_accounts").issuperset(words)
    # More digits than a host's number make it someone's own choice, as in dev1987.
    return bool(_MARKED_AS_A_SERVICE.fullmatch(login)) or (
        is_listed and sum(map(str.isdigit, login)) <= 2
    )
