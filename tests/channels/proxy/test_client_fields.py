"""A client's own ids and an API's settings pass, and what is personal beside them does not."""

import json
from hashlib import sha256
from uuid import UUID

import pytest

from tests.channels.proxy.service import (
    CHAT,
    EMAIL,
    GEMINI,
    MESSAGES,
    RESPONSES,
    newest,
    said,
)

HASH = sha256(b"a device").hexdigest()
ID = str(UUID(HASH[:32]))
PACKED = json.dumps(
    {"device_id": HASH, "session_id": ID, "entrypoint": "sdk-cli", "started_unix_ms": 1798715505583}
    | {"a_field_of_next_year": ID, "window_id": f"{ID}:0"}
)
VOICE = {"voiceConfig": {"prebuilt_voice_config": {"voice_name": "Kore"}}}
SKILL = {
    "type": "custom",
    "skill_id": "skill_01AbCdEfGh7JkLmN9pQrStUv",
    "version": "4111111111111111",
}
PLACE = {"type": "approximate", "timezone": "Asia/Seoul"}

UNCHANGED = [
    (MESSAGES, said("Hello.", metadata={"user_id": PACKED})),
    (MESSAGES, said("Hello.", metadata={"user_id": f"user_{HASH}_account__session_{ID}"})),
    (MESSAGES, said("Hello.", container={"skills": [SKILL]})),
    (MESSAGES, said("Hello.", tools=[{"name": "web_search", "user_location": PLACE}])),
    (RESPONSES, {"client_metadata": {"x-turn-metadata": PACKED, "x-installation-id": ID}}),
    (RESPONSES, {"prompt_cache_key": ID, "input": [{"passthrough": {"turn_id": ID}}]}),
    (RESPONSES, {"client_metadata": {"auto_review": "on", "model": "gpt-6.3-astra"}}),
    (GEMINI, {"generationConfig": {"speechConfig": VOICE}}),
    (CHAT, said("Hello.", audio={"voice": "marin", "format": "wav"})),
    ("/v1/audio/speech", {"input": "Hello.", "voice": "marin"}),
    ("/v1beta/interactions", {"generation_config": {"speech_config": [{"voice": "Charon"}]}}),
]


@pytest.mark.parametrize(("path", "body"), UNCHANGED)
def test_ids_and_settings_pass_unchanged(client, service, path, body):
    assert client(path, body).first == 200
    assert service.seen[0].json == body


@pytest.mark.parametrize(
    ("fields", "value"),
    [
        ({"metadata": {"user_id": json.dumps({"session_id": ID, "mail": EMAIL})}}, EMAIL),
        ({"metadata": {"api_key": HASH[:32]}}, HASH[:32]),
        ({"metadata": {"employee_id": "20481177"}}, "20481177"),
        ({"tool_config": {"password": "Zt91xQm7"}}, "Zt91xQm7"),
        ({"options": {"note": EMAIL}}, EMAIL),
        ({"options": {"note": "ghp" + "_" + HASH[:36]}}, HASH[:36]),
        ({"customer_name": "박지수"}, "박지수"),
    ],
)
def test_a_value_beside_them_is_masked(client, service, fields, value):
    assert client(CHAT, said("Hello.", **fields)).first == 200
    assert value not in service.everything


def test_exact_coordinates_are_left_out_of_a_setting_and_masked_in_a_label(client, service, engine):
    exact, rough = {"latitude": 37.566535, "longitude": 127.0}, {"latitude": 37.5, "longitude": 127}
    settings = {"retrievalConfig": {"latLng": exact, "languageCode": "ko"}}
    tools = [{"type": "google_maps", **exact}, rough]
    client(GEMINI, {"toolConfig": settings, "tools": tools, "labels": {"lat": 37.566535}})
    assert service.seen[0].json == {
        "toolConfig": {"retrievalConfig": {"languageCode": "ko"}},
        "tools": [{"type": "google_maps"}, rough],
        "labels": {"lat": "[ADDRESS_1_B]"},
    }
    assert newest(engine)["details"]["removed_coordinates"] == 2


def test_an_unsigned_compaction_block_is_masked(client, service):
    def body(value):
        return said(
            {"role": "assistant", "content": [{"type": "compaction", "content": value}]}, "Go."
        )

    client(MESSAGES, body(f"Wrote to {EMAIL}"))
    assert service.seen[0].json == body("Wrote to [EMAIL_1]")
