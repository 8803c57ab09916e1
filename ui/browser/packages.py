"""Build the packages that the extension stores take."""

import json
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from guard.core.errors import InputError
from guard.settings.browser import checked_host

from . import EXTENSION

Family = Literal["chromium", "firefox"]

_CHROMIUMS_CACHE = "_metadata"  # written into the folder when the extension is loaded unpacked


def _pattern(address: str) -> str:
    try:
        host = checked_host(address)
    except ValueError as error:
        raise InputError(f"--site {address}: {error}.") from None
    return f"*://{host}/*" if host.replace(".", "").isdigit() else f"*://*.{host}/*"


def _manifest(family: Family, patterns: list[str]) -> dict[str, Any]:
    """The folder's manifest serves both families, but each store rejects the other's keys."""
    manifest: dict[str, Any] = json.loads((EXTENSION / "manifest.json").read_bytes())
    del manifest["key"]  # a store gives the extension its own id
    if family == "chromium":
        del manifest["browser_specific_settings"], manifest["background"]["scripts"]
    else:
        del manifest["minimum_chrome_version"], manifest["background"]["service_worker"]
    manifest["host_permissions"] += patterns
    for script in manifest["content_scripts"]:
        script["matches"] += patterns
    return manifest


def write_packages(folder: Path, sites: Sequence[str] = ()) -> list[Path]:
    patterns = list(map(_pattern, sites))
    files = {
        path.relative_to(EXTENSION).as_posix(): path.read_bytes()
        for path in sorted(EXTENSION.rglob("*"))
        if path.is_file() and not path.is_relative_to(EXTENSION / _CHROMIUMS_CACHE)
    }
    folder.mkdir(parents=True, exist_ok=True)
    written = []
    family: Family
    for family in ("chromium", "firefox"):
        manifest = _manifest(family, patterns)
        files["manifest.json"] = json.dumps(manifest, indent=2).encode()
        written.append(folder / f"hushgate-{manifest['version']}-{family}.zip")
        with zipfile.ZipFile(written[-1], "w") as package:
            for name, content in files.items():  # with no dates, so that a build can be repeated
                package.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return written
