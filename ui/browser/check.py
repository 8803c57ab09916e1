"""Try the native host as a browser would, for `hushgate doctor`."""

import json
import subprocess
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from guard.core.errors import HushgateError
from guard.settings import load_settings
from guard.storage.home import Home

from . import PROTOCOL
from .frames import framed, frames_in
from .registration import BROWSERS, Registration

_PATIENCE_SECONDS = 120  # a first start behind a virus scanner is slow


def _status(launcher: Path) -> dict[str, Any]:
    """The host's reply, or nothing if it does not start or answer."""
    pipe, request = subprocess.PIPE, {"action": "status", "protocol": PROTOCOL, "id": 1}
    with (
        suppress(OSError, ValueError),
        subprocess.Popen([launcher], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as host,
    ):
        assert host.stdin and host.stdout
        timer = threading.Timer(_PATIENCE_SECONDS, host.kill)
        timer.start()
        try:
            host.stdin.write(framed(json.dumps(request)))
            host.stdin.flush()
            return next((x for x in map(json.loads, frames_in(host.stdout)) if "id" in x), {})
        finally:
            timer.cancel()
            host.stdin.close()  # which ends the host
    return {}


def check_host(home: Home) -> str:
    """One line on how things stand. Raises if a set-up that was made no longer works."""
    if not Registration(home).launcher.exists():
        return "the extension is not set up; `hushgate browser install` begins that"
    registration = Registration(home, load_settings(home).browser.extension_ids)
    states = {browser.name: registration.state(browser) for browser in BROWSERS}
    if outdated := ", ".join(name for name, state in states.items() if state == "outdated"):
        raise HushgateError(f"The native host of {outdated} points at another installation.")
    if not (names := ", ".join(name for name, state in states.items() if state == "registered")):
        raise HushgateError("No browser has the native host any longer.")
    if not (reply := _status(registration.launcher)):
        raise HushgateError(f"The native host ({registration.launcher}) does not answer.")
    if reply.get("error") == "no_app":
        return f"registered with {names}; the app is not running, so chat pages hold every send"
    if reply.get("error"):
        raise HushgateError(reply.get("cause") or "The running app is another version. Restart it.")
    connected = ", ".join(reply["browsers"]) or "no browser just now"
    return f"registered with {names}; the extension is connected in {connected}"
