import json
import re
import shutil
import zipfile

import pytest

from guard.core.errors import InputError
from guard.settings.browser import WELL_KNOWN_SITES
from guard.ui.browser import EXTENSION, PROTOCOL
from guard.ui.browser.packages import write_packages


def read(name):
    return json.loads((EXTENSION / name).read_bytes())


def test_the_extension_and_the_app_agree_on_the_sites_and_the_protocol():
    manifest, patterns = read("manifest.json"), [f"https://*.{h}/*" for h in WELL_KNOWN_SITES]
    assert manifest["host_permissions"] == patterns
    assert [script["matches"] for script in manifest["content_scripts"]] == [patterns] * 2
    assert f"PROTOCOL = {PROTOCOL};" in (EXTENSION / "background/host.js").read_text("utf-8")


def test_every_message_is_there_in_both_languages():
    english, korean = (read(f"_locales/{each}/messages.json") for each in ("en", "ko"))
    source = "".join(path.read_text("utf-8") for path in EXTENSION.rglob("*.js"))
    used = set(re.findall(r'(?:say|Refusal|failAll|withdraw|holds\.run)\("(\w+)"', source))
    assert {"no_app", "tripped"} < used <= english.keys() == korean.keys()
    assert all(re.search("[가-힣]", each["message"]) for each in korean.values())


def test_each_store_gets_its_own_manifest_and_every_file_that_it_names(tmp_path):
    first = [path.read_bytes() for path in write_packages(tmp_path, ["https://ai.example/chat"])]
    paths = write_packages(tmp_path, ["ai.example"])
    assert [path.read_bytes() for path in paths] == first
    for path, background in zip(paths, ("service_worker", "scripts"), strict=True):
        with zipfile.ZipFile(path) as package:
            text, names = package.read("manifest.json").decode(), set(package.namelist())
        manifest = json.loads(text)
        assert set(manifest["background"]) == {background, "type"}
        assert "key" not in manifest
        assert text.count("*://*.ai.example/*") == 3
        assert set(re.findall(r'"([\w/-]+\.(?:js|json|png|html))"', text)) < names


def test_a_package_lacks_the_cache_that_chromium_writes_into_the_folder(tmp_path, monkeypatch):
    loaded = shutil.copytree(EXTENSION, tmp_path / "loaded")
    (loaded / "_metadata").mkdir(exist_ok=True)
    (loaded / "_metadata" / "ruleset").touch()
    monkeypatch.setattr("guard.ui.browser.packages.EXTENSION", loaded)
    for path in write_packages(tmp_path):
        assert b"_metadata" not in path.read_bytes()


def test_a_site_that_is_no_host_name_is_refused(tmp_path):
    with pytest.raises(InputError, match="give a host name"):
        write_packages(tmp_path, ["*"])
