"""Pastes under X11: who reads the clipboard, making a paste wait, and repeating one."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QAbstractNativeEventFilter, QCoreApplication
from PySide6.QtGui import QWindow
from Xlib import XK, X, error
from Xlib.ext import res
from Xlib.protocol.event import ClientMessage

from .base import Keyboard, Program, Window
from .qt_clipboard import QtClipboard
from .terminals import is_terminal
from .x11 import LOCKS, open_display, properties

_FROM_PAGER = 2  # the source of a request for focus that a window manager does not second-guess
_MOST_READERS = 256


class _Requests(QAbstractNativeEventFilter):
    """Notes the window behind each selection request, which Qt does not pass on."""

    requestor = 0

    def nativeEventFilter(self, _kind: Any, address: Any) -> bool:  # noqa: N802
        # xcb_selection_request_event_t: the type's byte first, and the requestor in the 4th word.
        if ctypes.c_uint8.from_address(int(address)).value & 0x7F == X.SelectionRequest:
            self.requestor = ctypes.c_uint32.from_address(int(address) + 12).value
        return False


class X11Clipboard(QtClipboard):
    def __init__(self) -> None:
        super().__init__()
        self._x, self._requests = open_display(), _Requests()
        self._root = self._x.screen().root
        self._active, self._selection = map(self._x.get_atom, ("_NET_ACTIVE_WINDOW", "CLIPBOARD"))
        self._focused_pid: int | None = None  # the last one that is not ours
        self._first_reads: dict[int, bytes] = {}  # the tag of the write that each process read
        if app := QCoreApplication.instance():
            app.installNativeEventFilter(self._requests)

    def owner(self) -> Program:
        owner = self._x.get_selection_owner(self._selection)
        return self._program_of(self._pid_of(owner.id if owner else 0))

    def _reader(self) -> Program:
        """A command such as xclip lives for one read. A manager comes back for our next write."""
        pid = self._pid_of(self._requests.requestor)
        program = self._program_of(pid)
        if pid is None or program != "other":
            return program
        if len(self._first_reads) > _MOST_READERS:
            self._first_reads.clear()
        is_back = self._first_reads.setdefault(pid, self._tag) != self._tag
        return "manager" if is_back else "other"

    def _program_of(self, pid: int | None) -> Program:
        """Compare processes, not windows: a program uses a hidden window for the clipboard."""
        (active,) = properties(self._root, self._active)
        if pid is None or not active:
            return "unknown"
        # A paste can still be reading its formats when the review has opened and taken focus.
        if active[0] and (focused := self._pid_of(active[0])) != os.getpid():
            self._focused_pid = focused
        if self._focused_pid is None and active[0]:
            return "unknown"
        return "focused" if pid == self._focused_pid else "other"

    def _pid_of(self, window: int) -> int | None:
        if not window or not self._x.has_extension(res.extname):
            return None
        try:
            ids = self._x.res_query_client_ids([{"client": window, "mask": res.LocalClientPIDMask}])
        except error.XError:
            return None
        return next((int(each.value[0]) for each in ids.ids if each.value), None)

    @contextmanager
    def delaying_pastes(self) -> Iterator[None]:
        """Grab the paste keys so that pressing one freezes the keyboard, then let it through."""
        v, insert = (self._x.keysym_to_keycode(key) for key in (XK.XK_v, XK.XK_Insert))
        chords = ((v, X.ControlMask), (v, X.ControlMask | X.ShiftMask), (insert, X.ShiftMask))
        for code, held in chords:
            for lock in LOCKS if code else ():  # code 0 would grab every key
                self._root.grab_key(code, held | lock, False, X.GrabModeAsync, X.GrabModeSync)
        self._x.flush()
        try:
            yield
        finally:
            self._root.ungrab_key(X.AnyKey, X.AnyModifier)
            self._x.allow_events(X.ReplayKeyboard, X.CurrentTime)
            self._x.flush()
            for _ in range(self._x.pending_events()):
                self._x.next_event()


class X11Keyboard(Keyboard):
    def __init__(self) -> None:
        self._x = open_display()
        self.can_paste = self._x.has_extension("XTEST")

    def take(self, ours: QWindow) -> None:
        self._activate(int(ours.winId()))

    def give_to(self, window: Window) -> None:
        if window.handle:
            self._activate(window.handle)

    def _activate(self, window: int) -> None:
        request = ClientMessage(
            window=window,
            client_type=self._x.get_atom("_NET_ACTIVE_WINDOW"),
            data=(32, [_FROM_PAGER, X.CurrentTime, 0, 0, 0]),
        )
        to_manager = X.SubstructureRedirectMask | X.SubstructureNotifyMask
        self._x.screen().root.send_event(request, to_manager)
        self._x.flush()

    def paste(self, window: Window) -> bool:
        if any(self._x.query_keymap()):
            return False
        shift = [XK.XK_Shift_L] if is_terminal(window) else []
        codes = [self._x.keysym_to_keycode(key) for key in (XK.XK_Control_L, *shift, XK.XK_v)]
        if not all(codes):
            return False
        for kind, order in ((X.KeyPress, codes), (X.KeyRelease, codes[::-1])):
            for code in order:
                self._x.xtest_fake_input(kind, code)
        self._x.sync()
        return True
