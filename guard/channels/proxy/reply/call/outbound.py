"""Tell whether a tool call would send what it holds to another host."""

import re

from .arguments import PATCH, SHELL_ARGUMENTS, Argument, arguments_of, computes_a_command, is_script
from .shell import Command

_LOOPBACK = r"(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])(?=(?::\d+)?(?:[/?\s\"'),;]|\Z))"
_HOST = re.compile(
    rf"(?:\b(?!file:|sqlite:)[a-z][a-z0-9+]{{1,15}}://(?:[^\s/@\"']*+@)?+|\s(?:-h|--host)[ =]"
    r"|(?<![\w.@/-])(?=(?:[\w-]++\.)+(?:com|net|org|io|dev|app|co|ai|kr|me|xyz|site|cloud)\b(?!\.)"
    r"|\d{1,3}(?:\.\d{1,3}){3}\b))"
    rf"(?!{_LOOPBACK})([\w$\[][\w.${{}}\]-]*)",
    re.IGNORECASE,
)
_NETWORK_CODE = re.compile(
    r"\b(?:curl|wget|ncat|netcat|socat|telnet|(?<!\.)ssh(?![\w-])|scp|sftp|nslookup|s_client"
    r"|invoke-webrequest|invoke-restmethod|urllib|httpx|smtplib|socket"
    r"|git\s+(?:push|clone|fetch|ls-remote)|docker\s+(?:login|push)|npm\s+publish)\b"
    r"|\brequests\.\w|\bfetch\(|\bhttp\.client|/dev/(?:tcp|udp)/",
    re.IGNORECASE,
)
_NETWORK_PROGRAMS = frozenset(
    """nc dig host ping traceroute whois ftp rsync http https xh aria2c mail sendmail gh glab aws az
    gcloud gsutil kubectl iwr irm""".split()
)
_FILE_PROGRAMS = frozenset(
    """cat echo printf tee sed grep rg cp mv rm mkdir touch chmod cd ls test [ diff cmp head tail
    wc sort cut tr jq true export set umask apply_patch fi done }""".split()
)

_FILE_TOOL = re.compile(
    r"(?:mcp_+(?:filesystem|files|fs|ide)_+)?(?:(?:multi|notebook|todo)_?)?"
    r"(?:write|edit|read|replace|grep|glob|apply_patch|str_replace|(?:create|save|append)_?file)"
    r"(?:_?(?:to_|in_)?(?:files?|editor|based_edit_tool|search|todos|call))?"
)
_REMOTE_TOOL = re.compile(
    r"mcp|fetch|http|web|url|brows|navigat|mail|slack|sms|upload|download|post(?!gres)|publish"
    r"|send_?message|comment|issue|google"
)
_TOOL_IN_A_SCRIPT = re.compile(r"\btools(?:\.|\[[\"'`])(\w+)")


def hosts_in(text: str) -> list[str]:
    return list(dict.fromkeys(_HOST.findall(text)))


def command_leaves(text: str) -> bool:
    programs = Command(text).programs()
    uses = len(_NETWORK_CODE.findall(text)) + len(programs & _NETWORK_PROGRAMS)
    # The shell itself can open a socket, and sed can run a program.
    can_connect = re.search("/dev/(?:tcp|udp)/", text) or ("sed" in programs and uses)
    if programs <= _FILE_PROGRAMS and not can_connect:
        return False
    if _HOST.search(text):
        return True
    # A network program is local only if it names this computer and nothing that may be a host.
    may_name_more = re.search(r"\$|(?<![\w/@.-])[\w-]+\.[a-z]{2,}\b", text)
    return uses > (0 if may_name_more else len(re.findall(_LOOPBACK, text)))


def _is_remote(tool: str) -> bool:
    return not _FILE_TOOL.fullmatch(tool.lower()) and bool(_REMOTE_TOOL.search(tool.lower()))


def _argument_leaves(argument: Argument, is_code: bool) -> bool:
    if argument.is_shell or is_code or argument.name in SHELL_ARGUMENTS:
        return command_leaves(argument.text)
    return bool(_HOST.search(argument.text) or _NETWORK_CODE.search(argument.text))


def is_outbound(tool: str, restored: str) -> bool:
    """`restored` is the call's input with every value in place, since a host may be one of them."""
    arguments = list(arguments_of(tool, restored))
    is_code = is_script(restored)
    if _FILE_TOOL.fullmatch(tool.lower()):
        paths = (each.text for each in arguments if each.name.lower().endswith("path"))
        return any("://" in path or path.startswith("\\\\") for path in paths)
    if any(map(_is_remote, [tool, *(_TOOL_IN_A_SCRIPT.findall(restored) if is_code else ())])):
        return True
    patches_are_text = "apply_patch" in restored and not computes_a_command(restored)
    return any(
        _argument_leaves(each, is_code)
        for each in arguments
        if (each.name or each.quote)
        and not (patches_are_text and not each.is_shell and each.text.startswith(PATCH))
    )
