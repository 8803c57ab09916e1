"""A loopback upstream that records what it is sent, and a plain client for the proxy."""

import base64
import http.client
import json
import re
import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from tests.channels.proxy import replies

PATIENCE = 60
EMAIL, PHONE, RRN = "dana.kim@acme.io", "010-4821-7735", "901023-1234567"
CHAT, MESSAGES, RESPONSES = "/v1/chat/completions", "/v1/messages", "/v1/responses"
GEMINI, OLLAMA = "/v1beta/models/m:generateContent", "/api/chat"


def user(content):
    return {"role": "user", "content": content}


def said(*messages, **rest):
    """A request body; a string is a user's message."""
    listed = [user(each) if isinstance(each, str) else each for each in messages]
    return {"model": "m", "messages": listed, **rest}


def newest(engine):
    return next(engine.log.entries(newest_first=True)).body


def tool_notes(engine):
    return [entry.body for entry in engine.log.chain() if entry.body.get("note") == "tool_call"]


def wait_for(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Message(NamedTuple):
    first: str | int  # a request's path, or a reply's status
    headers: object
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def serve(self):
        text = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
        self.seen = Message(self.path, self.headers, text)
        self.server.seen.append(self.seen)
        with suppress(ConnectionError):
            self.server.answer(self)

    do_CONNECT = do_GET = do_HEAD = do_POST = serve  # noqa: N815

    def log_message(self, *_):
        pass

    def reply(self, parts, kind="application/json", status=200, headers=None, whole=True):
        self.send_response(status)
        for name, value in {**(headers or {}), "content-type": kind}.items():
            if value:
                self.send_header(name, value)
        self.send_header("transfer-encoding", "chunked")
        self.end_headers()
        for part in parts:
            self.wfile.write(b"%x\r\n%s\r\n" % (len(part.encode()), part.encode()))
        self.close_connection = not whole
        self.wfile.write(b"0\r\n\r\n" if whole else b"")


class Service(ThreadingHTTPServer):
    """Unless `answer` is replaced, it says `text` and calls a tool, one character an event."""

    request_queue_size = 128

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.seen, self.text, self.arguments = [], "Done.", ""
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def answer(self, call):
        path = call.path.partition("?")[0]
        path = re.sub("^/v1/(?=models/|interactions)", "/v1beta/", path)
        if path not in replies.BY_PATH:
            vectors = {"embeddings": [{"values": [0.5]}]} if "v1beta" in path else {}
            return call.reply([json.dumps(replies.NUMBERS | vectors)])
        whole, events = replies.BY_PATH[path](list(self.text), list(self.arguments))
        if not call.seen.json.get("stream", "stream" in path):
            return call.reply([json.dumps(whole)])
        return call.reply(events, "application/x-ndjson" if "api" in path else "text/event-stream")

    def echoes(self):
        """From now on it says the last message back."""
        answer = self.answer

        def echo(call):
            self.text = call.seen.json["messages"][-1]["content"]
            answer(call)

        self.answer = echo

    def answers_with(self, *parts, **options):
        self.answer = lambda call: call.reply(parts, **options)

    @property
    def everything(self):
        """All it was sent, with JSON escapes read."""
        return "\n".join(f"{each.first} {each.text and each.json}" for each in self.seen)

    def close(self):
        self.shutdown()
        self.server_close()


class Client:
    def __init__(self, url):
        self.url = url

    def open(self, path, body=None, headers=None):
        connection = http.client.HTTPConnection(self.url.removeprefix("http://"), timeout=PATIENCE)
        content = json.dumps(body).encode() if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path, content, headers or {})
        return connection

    def __call__(self, path, body=None, headers=None):
        with closing(self.open(path, body, headers)) as connection:
            reply = connection.getresponse()
            return Message(reply.status, reply.headers, reply.read().decode())

    def chat(self, *messages, **rest):
        """The text of the reply."""
        reply = self(CHAT, said(*messages, **rest))
        assert reply.first == 200, reply.text
        return reply.json["choices"][0]["message"]["content"]


def files_in(request):
    return [base64.b64decode(data) for data in re.findall("[A-Za-z0-9+/]{200,}=*", request.text)]
