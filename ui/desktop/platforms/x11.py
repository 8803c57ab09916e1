"""Focus and hotkeys under X11, each on a connection of its own."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QObject, QSocketNotifier, QTimer
from Xlib import XK, X, Xatom, error
from Xlib.display import Display
from Xlib.protocol.request import GetProperty

from .base import Chord, Foreground, Hotkeys, Window

LOCKS = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)  # Caps Lock and Num Lock
_MODIFIERS = (X.ControlMask, X.Mod1Mask, X.ShiftMask, X.Mod4Mask)
_WHOLE = 1 << 20  # a property's length to ask for, in words


def open_display() -> Any:
    display = Display()
    display.set_error_handler(lambda *_: None)  # windows close while we ask about them
    return display


class Connection(QObject):
    def __init__(self, parent: QObject, handle: Callable[[list[Any]], None]) -> None:
        super().__init__(parent)
        self.display = open_display()
        self.root = self.display.screen().root
        self._handle = handle
        notifier = QSocketNotifier(self.display.fileno(), QSocketNotifier.Type.Read, self)
        notifier.activated.connect(self._drain)

    def _drain(self) -> None:
        while waiting := self.display.pending_events():
            self._handle([self.display.next_event() for _ in range(waiting)])

    def drain_soon(self) -> None:
        """Handle events that waiting for a reply took off the socket, unseen by the notifier."""
        QTimer.singleShot(0, self, self._drain)


class X11Foreground(Foreground):
    def __init__(self) -> None:
        super().__init__()
        self._x = Connection(self, self._handle)
        self._active, self._name, self._pid = map(
            self._x.display.intern_atom, ("_NET_ACTIVE_WINDOW", "_NET_WM_NAME", "_NET_WM_PID")
        )
        self._followed: Any = None
        self._x.root.change_attributes(event_mask=X.PropertyChangeMask)
        self._x.display.flush()

    @property
    def is_supported(self) -> bool:
        """Whether a window manager says which window is active."""
        (hints,) = properties(self._x.root, self._x.display.intern_atom("_NET_SUPPORTED"))
        return self._active in (hints or ())

    def _handle(self, events: list[Any]) -> None:
        telling = (self._active, self._name, Xatom.WM_NAME, Xatom.WM_CLASS)
        if any(event.type == X.PropertyNotify and event.atom in telling for event in events):
            self.changed.emit()

    def current(self) -> Window | None:
        self._x.drain_soon()
        (active,) = properties(self._x.root, self._active)
        if not active or not active[0]:
            return None
        window = self._x.display.create_resource_object("window", active[0])
        if window != self._followed:  # before its title is read, or a change could slip between
            if self._followed:
                self._followed.change_attributes(event_mask=X.NoEventMask)
            window.change_attributes(event_mask=X.PropertyChangeMask)
            self._followed = window
        try:
            title, older_title, classes, pid = properties(
                window, self._name, Xatom.WM_NAME, Xatom.WM_CLASS, self._pid
            )
        except error.XError:
            return None
        names = tuple(filter(None, _text(classes).split("\0")))
        return Window(names, _text(title or older_title), pid[0] if pid else None, window.id)


def properties(window: Any, *atoms: int) -> list[Any]:
    """Ask for all of them in one round trip, since the hold waits for each trip."""
    requests = [
        GetProperty(
            display=window.display,
            defer=True,
            delete=False,
            window=window.id,
            property=atom,
            type=X.AnyPropertyType,
            long_offset=0,
            long_length=_WHOLE,
        )
        for atom in atoms
    ]
    for request in requests:
        request.reply()
    return [request.value[1] if request.property_type else None for request in requests]


def _text(value: object) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else ""


class X11Hotkeys(Hotkeys):
    def __init__(self) -> None:
        super().__init__()
        self._x = Connection(self, self._handle)
        self._actions: dict[tuple[int, int], str] = {}
        self._released_at = 0

    def bind(self, chords: Mapping[str, Chord]) -> None:
        self._x.root.ungrab_key(X.AnyKey, X.AnyModifier)
        self._actions.clear()
        for action, chord in chords.items():
            code = self._x.display.keysym_to_keycode(XK.string_to_keysym(chord.keysym))
            mask = chord.mask(*_MODIFIERS)
            if code and self._grab(code, mask):  # code 0 would grab every key
                self._actions[code, mask] = action
            else:
                self.refused.emit(action)
        self._x.display.flush()
        self._x.drain_soon()

    def _grab(self, code: int, mask: int) -> bool:
        taken = error.CatchError()
        for lock in LOCKS:
            self._x.root.grab_key(
                code, mask | lock, False, X.GrabModeAsync, X.GrabModeAsync, onerror=taken
            )
        self._x.display.sync()
        return not taken.get_error()

    def _handle(self, events: list[Any]) -> None:
        for event in events:
            if event.type == X.KeyRelease:
                self._released_at = event.time
            elif event.type == X.KeyPress and event.time != self._released_at:  # not a repeat
                action = self._actions.get((event.detail, event.state & sum(_MODIFIERS)))
                if action:
                    self.pressed.emit(action)
