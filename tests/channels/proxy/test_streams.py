"""Replies split at every position, and fuzzed framing and placeholders."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from guard.channels.proxy.conversation.stored_ids import StoredIds
from guard.channels.proxy.reply.dialects import dialect_of
from guard.channels.proxy.reply.framing import JsonObjects, ServerSentEvents
from guard.channels.proxy.reply.restore import Reply, Sent
from guard.channels.proxy.reply.stream import Stream
from guard.channels.proxy.request.endpoints import endpoint_of
from guard.channels.proxy.request.json_body import at
from guard.mask.copies import Copies
from guard.mask.history import MaskedValue
from guard.mask.restore import restore_answer
from guard.mask.restore_stream import Restorer
from guard.text.placeholders import Placeholder
from tests.channels.proxy import replies
from tests.channels.proxy.service import CHAT, GEMINI, MESSAGES, RESPONSES

SECRET = 'a"b\\c\n[PERSON_1]'
VALUES = {Placeholder("PERSON", 1): "박지수", Placeholder("API_KEY", 12): SECRET}
WRITTEN = r"[PERSON_1]은 a[0] \[api\_key\_12\] [PERSON_2] 😀 [**PERSON_1**]이에요 [PERSON_1]"
SHOWN = f"박지수는 a[0] {SECRET} [PERSON_2] 😀 **박지수**예요 박지수"
ARGUMENTS = r'{"a": ["[PERSON_1]\uc744 \u005bAPI_KEY_12]", "\\[PERSON_1]"], "[PERSON_1]": 1}'
RESTORED = {"a": [f"박지수를 {SECRET}", "\\박지수"], "박지수": 1}

# Where a client finds the text and the arguments.
CALL = ("tool_calls", 0, "function", "arguments")
PART = ("candidates", 0, "content", "parts", 0)
PLACES = {
    CHAT: (("choices", 0, "delta", "content"), ("choices", 0, "delta", *CALL)),
    "/v1/completions": (("choices", 0, "text"), None),
    RESPONSES: (("response.output_text.delta",), ("response.function_call_arguments.delta",)),
    MESSAGES: (("delta", "text"), ("delta", "partial_json")),
    GEMINI: ((*PART, "text"), (*PART, "functionCall", "args")),
    "/v1beta/interactions": (("delta", "text"), ("delta", "arguments")),
    "/api/chat": (("message", "content"), ("message", *CALL)),
    "/api/generate": (("response",), None),
}
every_api = pytest.mark.parametrize("path", PLACES)


def through(path, chunks):
    marks = tuple(
        MaskedValue(p.label, "tier2", "mask", str(p), value) for p, value in VALUES.items()
    )
    sent = Sent(marks, Copies(()), frozenset(), lambda _: False, StoredIds([], [], False))
    stream = Stream(dialect_of(endpoint_of(path, {})), Reply(sent, None))
    encoded = (chunk if isinstance(chunk, bytes) else chunk.encode() for chunk in chunks)
    parts = [part for chunk in encoded for part in stream.feed(chunk)]
    return b"".join([*parts, *stream.feed(b"", last=True)]).decode()


def events_in(output):
    return [json.loads(line) for line in re.findall(r"(?m)^(?:data: )?(\{.*)", output)]


def gathered(output, place):
    events = ({**event, event.get("type"): event.get("delta")} for event in events_in(output))
    found = [at(event, *place) or "" for event in events]
    return "".join(each if isinstance(each, str) else json.dumps(each) for each in found)


def cut(text, places):
    edges = [0, *sorted(min(place, len(text)) for place in places), len(text)]
    return [text[start:end] for start, end in zip(edges, edges[1:], strict=False)]


def assert_restored(path, text, arguments):
    output = through(path, replies.BY_PATH[path](text, arguments)[1])
    in_text, in_arguments = PLACES[path]
    assert gathered(output, in_text) == SHOWN
    if in_arguments:
        assert json.loads(gathered(output, in_arguments)) == RESTORED


@every_api
def test_events_split_at_every_position(path):
    for place in range(max(len(WRITTEN), len(ARGUMENTS)) + 1):
        assert_restored(path, cut(WRITTEN, [place]), cut(ARGUMENTS, [place]))
    assert_restored(path, list(WRITTEN), list(ARGUMENTS))


@every_api
@settings(max_examples=30)
@given(places=st.lists(st.integers(0, 90), max_size=12))
def test_events_split_at_many_positions(path, places):
    assert_restored(path, cut(WRITTEN, places), cut(ARGUMENTS, places))


@every_api
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_network_may_cut_at_every_byte(path, line_end):
    events = replies.BY_PATH[path](cut(WRITTEN, [4]), cut(ARGUMENTS, [12]))[1]
    content = "".join(events).replace("\\uc740", "은").replace("\n", line_end).encode()
    output = through(path, [bytes([byte]) for byte in content])
    assert output == through(path, [content])
    assert gathered(output, PLACES[path][0]) == SHOWN


def test_every_copy_in_a_responses_stream_agrees():
    output = through(RESPONSES, replies.responses(list(WRITTEN), list(ARGUMENTS))[1])
    events = events_in(output)
    assert output.count(json.dumps(SHOWN, ensure_ascii=False)) == 4
    assert [event["sequence_number"] for event in events] == list(range(len(events)))
    assert re.findall(r"event: (.*)", output) == [event["type"] for event in events]


def test_lanes_that_take_turns_stay_apart():
    choices = [{"index": i, "delta": {"content": piece}} for piece in "[PERSON_1]" for i in (0, 1)]
    output = through(CHAT, replies.sse({"choices": [choice]} for choice in choices))
    shown = [event["choices"][0] for event in events_in(output)]
    assert [each for each in shown if each["delta"]["content"]] == [
        {"index": index, "delta": {"content": "박지수"}} for index in (0, 1)
    ]


def test_gemini_may_stream_one_array():
    events = events_in("".join(replies.gemini(list(WRITTEN), "")[1][:-1]))
    restored = json.loads(through(GEMINI, json.dumps(events, indent=1)))
    assert "".join(at(event, *PART, "text") for event in restored) == SHOWN


def test_signed_blocks_and_errors_pass_byte_for_byte():
    reasoning = {"type": "reasoning", "summary": [{"text": "[PERSON_1]"}]}
    thinking = {"type": "thinking_delta", "thinking": "[PERSON_1]"}
    for path, event in [
        (MESSAGES, {"type": "content_block_delta", "index": 0, "delta": thinking}),
        (MESSAGES, {"type": "error", "error": {"message": "[PERSON_1]"}}),
        (RESPONSES, {"type": "response.reasoning_summary_text.delta", "delta": "[PERSON_1]"}),
        (RESPONSES, {"type": "response.output_item.done", "item": reasoning}),
    ]:
        parts = [": keep-alive\n\n", *replies.sse([event], named=True)]
        assert through(path, parts) == "".join(parts)


def test_held_text_comes_before_an_error():
    events = [{"choices": [{"delta": {"content": "[PERS"}}]}, {"error": {"message": "Overloaded"}}]
    assert events_in(through(CHAT, replies.sse(events)))[1:] == events


def test_only_what_may_be_a_placeholder_waits():
    assert Restorer(VALUES).feed("See [the docs") == "See [the docs"
    assert Restorer(VALUES).feed("See [per") == "See "


cuts = st.lists(st.integers(0, 120), max_size=10)
FRAGMENTS = r"""[ ] \ \[ \] ** " ` _ \_ 1 12 PERSON person API KEY [PERSON_1] [API_KEY_12] {" \" \\
    \u005b \uc740 \u 은 이 에요 으로 부터 (는) 메일""".split()
near_placeholders = st.lists(st.sampled_from([*FRAGMENTS, " ", "\n"]), max_size=25).map("".join)


def in_pieces(text, places):
    restorer = Restorer(VALUES)
    return "".join(map(restorer.feed, cut(text, places))) + restorer.feed("", last=True)


@settings(max_examples=400)
@given(near_placeholders, cuts)
def test_fuzz_restoring_does_not_depend_on_the_cuts(text, places):
    assert in_pieces(text, places) == in_pieces(text, range(len(text))) == in_pieces(text, [])
    assert in_pieces(f"So {text}", places) == restore_answer(f"So {text}", VALUES)


@settings(max_examples=200)
@given(near_placeholders, cuts, st.booleans())
def test_fuzz_restored_json_stays_json(text, places, ensure_ascii):
    restored = json.loads(in_pieces(json.dumps({"a": text}, ensure_ascii=ensure_ascii), places))
    assert '"' in text or restored == {"a": restore_answer(text, VALUES)}


def frames(framing, pieces):
    return [f for piece in pieces for f in framing.read(piece, False)] + [*framing.read("", True)]


SIGNS = ["data:", "data: ", "event: a", ":", "\n", "\r", "\r\n", "\u2028", "x", *'{}[]"\\, ']
near_frames = st.lists(st.sampled_from(SIGNS), max_size=40).map("".join)
KEYS = """choices delta content text index tool_calls function arguments type candidates parts
    message response done finish_reason sequence_number partial_json error id role""".split()
WORDS = ["[PERSON_1]", "[PER", "content_block_delta", "response.a.delta", "assistant", "\ud83d"]
odd_json = st.recursive(
    st.sampled_from([*WORDS, None, True, 0, 1.5]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=12,
)


@settings(max_examples=300)
@given(near_frames, cuts)
def test_fuzz_framing_does_not_depend_on_the_cuts(text, places):
    for framing in (ServerSentEvents, lambda: JsonObjects(False), lambda: JsonObjects(True)):
        outputs = []
        for pieces in ([text], cut(text, places)):
            opened = framing()
            outputs.append("".join(map(opened.write, frames(opened, pieces))) + opened.ending())
        assert outputs[0] == outputs[1]


@settings(max_examples=100)
@given(st.lists(odd_json, max_size=3), st.binary(max_size=12))
def test_fuzz_no_event_breaks_a_stream(values, noise):
    for path in PLACES:
        output = through(path, [*replies.sse(values), noise, "\n\ndata: [DONE]\n\n"])
        assert "data: [DONE]\n\n" in output
        assert output.count("data: ") > len(values)
