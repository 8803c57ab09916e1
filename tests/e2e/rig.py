"""Real desktops for the app to run on, each with a throwaway home.

HUSHGATE_TEST_COMMAND names another executable to put through the same stories, such as a
packaged build.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path

import psutil

COMMAND = shlex.split(os.environ.get("HUSHGATE_TEST_COMMAND", "")) or [
    str(Path(sys.executable).with_name("hushgate"))
]
NOTICE = "[Hushgate is holding your copy."
REVIEW = "Review – Hushgate"
WELCOME = "Welcome to Hushgate"
PATIENCE = 60
_REST_SECONDS = 0.3  # also longer than the time in which a read is taken for a clipboard manager's
_ON_THE_ICON = cycle(["8", "22"])  # or two quick clicks would be a double click
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def until(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.02)
    return found


def end(process):
    process.terminate()
    try:
        process.wait(10)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
    for pipe in (process.stdin, process.stdout, process.stderr):
        if pipe:
            pipe.close()


def is_asleep(process):
    try:
        threads = [psutil.Process(thread.id) for thread in process.threads()]
        return all(thread.status() == psutil.STATUS_SLEEPING for thread in threads)
    except psutil.NoSuchProcess:  # a thread that has just ended
        return False


class Desktop(ExitStack):
    """Ends every process that it started."""

    programs = ()

    def __init__(self):
        super().__init__()
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="hushgate-")))
        self.runtime = self.folder / "run"
        self.runtime.mkdir(mode=0o700)
        self.environment = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "HOME": str(self.folder),
            "XDG_RUNTIME_DIR": str(self.runtime),
            "HUSHGATE_DEBUG": "1",
        }

    def start(self, *command, **options):
        process = subprocess.Popen(command, **{"env": self.environment, **QUIET, **options})
        self.callback(end, process)
        return process

    def run(self, *command, **options):
        options = {"env": self.environment, "timeout": PATIENCE, **options}
        return subprocess.run(command, capture_output=True, **options)

    def output(self, *command):
        return self.run(*command).stdout.decode(errors="replace")

    def start_bus(self):
        address = self.environment["DBUS_SESSION_BUS_ADDRESS"] = f"unix:path={self.runtime}/bus"
        bus = ("dbus-daemon", "--session", "--nofork", "--print-address", f"--address={address}")
        self.start(*bus, stdout=subprocess.PIPE).stdout.readline()
        return address

    def hushgate(self, *arguments):
        done = self.run(*COMMAND, *arguments)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    def notes(self, kind):
        rows = map(json.loads, self.hushgate("log", "export", "--format", "jsonl").splitlines())
        return [r["body"] for r in rows if r["kind"] == "entry" and r["body"].get("note") == kind]

    def certificates(self):
        return self.notes(None)

    def start_app(self, *arguments, **variables):
        """Returns once the app has said how it stands, which is then its `said`."""
        log = self.folder / "app.log"
        with log.open("w") as errors:
            environment = self.environment | variables
            app = self.start(*COMMAND, "app", *arguments, stderr=errors, env=environment)
        until(lambda: "hushgate: " in log.read_text() or app.poll() is not None, "the app")
        app.said, self._app = log.read_text, psutil.Process(app.pid)
        return app

    def close_welcome(self):
        until(lambda: self.focus(WELCOME) or self.focused() == WELCOME, "the first-run window")
        self.press("Escape")
        until(lambda: self.focused() != WELCOME, "the first-run window to close")

    def wait_for_app(self):
        """Wait until the app has dealt with what has happened, which shows in its threads' states.

        On a quiet machine it does so before a person's next key. On a busy one it may not.
        """
        began = time.monotonic()

        def has_rested():
            nonlocal began
            if not is_asleep(self._app):
                began = time.monotonic()
            return time.monotonic() - began > _REST_SECONDS

        until(has_rested, "the app to rest")

    def answer_review(self, keys):
        self.wait_for_focus(REVIEW)
        self.wait_for_app()
        self.press(keys)
        until(lambda: self.focused() != REVIEW, "the review to close")

    def wait_for_hold(self):
        """Only the list of formats is asked for, since reading one would be a paste."""
        until(lambda: "x-kde-passwordManagerHint" in self.formats(), "the hold")

    def wait_for_paste(self, wanted):
        until(lambda: wanted in self.paste(), f"{wanted!r} on the clipboard")
        return self.paste()

    def copy_picture(self, png):
        """As a screenshot tool does."""
        (path := self.folder / "screenshot.png").write_bytes(png)
        with path.open("rb") as file:
            self.start(*self.copies_picture, stdin=file)

    def picture(self):
        return self.run(*self.pastes_picture).stdout

    def wait_for_focus(self, title):
        until(lambda: self.focused() == title, f"focus on {title!r}")


class Window:
    """Another program's window with a text field; see window.py."""

    def __init__(self, desktop, title):
        self._desktop, self.title = desktop, title
        script = Path(__file__).with_name("window.py")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._process = desktop.start(sys.executable, "-P", script, title, **pipes)
        desktop.wait_for_focus(title)

    def ask(self, verb, argument=None):
        print(json.dumps([verb, argument]), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def focus(self):
        self._desktop.focus(self.title)
        self._desktop.wait_for_focus(self.title)

    def rename(self, title):
        self.title = title
        self.ask("rename", title)

    def copy(self, formats):
        self.ask("offer", formats)
        self._desktop.press("F2")
        # Do not wait for it to own the clipboard: the app may take the copy over at once.
        until(lambda: self.ask("has copied"), "the copy")
        self._desktop.wait_for_app()

    def paste(self, answer=None):
        """What one Ctrl+V puts into its field. `answer` is the key for the review that it opens."""
        self.ask("clear")
        self._desktop.wait_for_app()
        self._desktop.press("ctrl+v")
        if answer:
            self._desktop.answer_review(answer)
            self._desktop.wait_for_focus(self.title)
        return until(lambda: answer == "Escape" or self.ask("text"), "a paste") and self.ask("text")


class X11(Desktop):
    programs = (
        *("Xvfb", "openbox", "trayer", "xclip", "xdotool", "xwininfo"),
        *("dbus-daemon", "dbus-send", "gnome-keyring-daemon", "secret-tool"),
    )

    chromium_options = ()
    copies_picture = ("xclip", "-quiet", "-selection", "clipboard", "-t", "image/png")
    pastes_picture = ("xclip", "-o", "-selection", "clipboard", "-t", "image/png")

    def boot(self):
        screen = ("-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset")
        server = self.start("Xvfb", "-displayfd", "1", *screen, stdout=subprocess.PIPE)
        self.environment["DISPLAY"] = f":{int(server.stdout.readline())}"
        self.start("openbox", "--startup", f"touch {self.folder}/managed")
        self.start_bus()
        keyring = ("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
        with self.start(*keyring, stdin=subprocess.PIPE).stdin as password:
            password.write(b"test")
        names = ("dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", "/")
        until(
            lambda: "secrets" in self.output(*names, "org.freedesktop.DBus.ListNames"), "a keyring"
        )
        until((self.folder / "managed").exists, "openbox")
        size = ("--widthtype", "pixel", "--width", "32", "--height", "32")
        self.tray = self.start("trayer", "--edge", "top", "--align", "left", *size)
        until(
            lambda: self.output("xdotool", "search", "--onlyvisible", "--class", "trayer"), "a tray"
        )
        return self

    def copy(self, text, *options):
        """As another program would, which goes on owning the copy."""
        command = ("xclip", "-quiet", "-selection", "clipboard", *options)
        process = self.start(*command, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
        with process.stdin:
            process.stdin.write(text.encode())
        until(lambda: b"request number" in process.stderr.readline(), "xclip")

    def paste(self, *options):
        return self.output("xclip", "-o", "-selection", "clipboard", *options)

    def select(self, text):
        self.copy(text, "-selection", "primary")

    def selection(self):
        return self.paste("-selection", "primary")

    def formats(self):
        return self.paste("-t", "TARGETS").split()

    def paste_every_format(self):
        return {name: self.paste("-t", name) for name in self.formats()}

    def press(self, *keys):
        self.run("xdotool", "key", *keys)

    def focused(self):
        return self.output("xdotool", "getactivewindow", "getwindowname").strip()

    def focus(self, title):
        self.run("xdotool", "search", "--onlyvisible", "--name", f"^{title}$", "windowactivate")

    def choose_in_tray(self, *keys):
        def menus():
            tree = self.output("xwininfo", "-root", "-children").splitlines()
            ours = (line.split()[0] for line in tree if '"Hushgate"' in line)
            states = (self.output("xwininfo", "-id", window) for window in ours)
            return sum("IsViewable" in s and "Redirect State: yes" in s for s in states)

        self.run("xdotool", "mousemove", next(_ON_THE_ICON), "16", "click", "3")
        until(menus, "the tray's menu")
        self.press(*keys)


class Sway(Desktop):
    programs = ("sway", "swaymsg", "wl-copy", "wl-paste", "wtype")
    chromium_options = ("--ozone-platform=wayland",)
    copies_picture = ("wl-copy", "--foreground", "--type", "image/png")
    pastes_picture = ("wl-paste", "--type", "image/png")

    def boot(self):
        settings = self.runtime / "sway.conf"
        settings.write_text("xwayland disable\n")
        account = {}
        if os.geteuid() == 0:  # which sway refuses to run as
            account = {"user": "nobody", "group": 65534, "extra_groups": []}
            self.folder.chmod(0o711)
            shutil.chown(self.runtime, "nobody")
        headless = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman"}
        environment = {**self.environment, **headless, "WLR_LIBINPUT_NO_DEVICES": "1"}
        self.start("sway", "-c", settings, env=environment, cwd="/", **account)
        control = until(lambda: next(self.runtime.glob("sway-ipc.*"), None), "sway")
        display = until(lambda: next(self.runtime.glob("wayland-?"), None), "sway's display")
        self.environment |= {"SWAYSOCK": str(control), "WAYLAND_DISPLAY": str(display)}
        self.environment["QT_QPA_PLATFORM"] = "wayland"
        self.environment["HUSHGATE_HOME"] = str(self.folder / "hushgate")
        self.start("wtype", "-s", "3600000", "x")  # holds a keyboard open, without which no focus
        until(lambda: "keyboard" in self.output("swaymsg", "-t", "get_inputs"), "a keyboard")
        return self

    def copy(self, text):
        self.start("wl-copy", "--foreground", text)

    def paste(self, *options):
        return self.output("wl-paste", "--no-newline", *options)

    def select(self, text):
        self.start("wl-copy", "--foreground", "--primary", text)
        until(lambda: self.selection() == text, "the selection")

    def selection(self):
        return self.paste("--primary")

    def formats(self):
        return self.paste("--list-types").split()

    def press(self, keys):
        *held, key = keys.split("+")
        self.run("wtype", "-s", "100", *(w for name in held for w in ("-M", name)), "-k", key)

    def focused(self):
        nodes = [json.loads(self.output("swaymsg", "-t", "get_tree"))]
        for node in nodes:
            nodes += node["nodes"] + node["floating_nodes"]
        return next((node["name"] for node in nodes if node["focused"]), None)

    def focus(self, title):
        self.run("swaymsg", f'[title="^{title}$"] focus')
