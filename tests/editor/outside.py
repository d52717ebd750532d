"""Files that lie outside a project, and a file manager's way of dropping them on a window."""

import ctypes
import struct
import subprocess
import zlib
from ctypes import c_char_p, c_int, c_long, c_ulong, c_void_p

from driver import wait_for

CLIENT_MESSAGE, SELECTION_REQUEST, SELECTION_NOTIFY = 33, 30, 31


def write_bricks(path, colour=(170, 74, 52), size=(64, 64)):
    def pixel(x, y):
        return (214, 206, 190) if y % 8 == 0 or (x + y // 8 % 2 * 8) % 16 == 0 else colour

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(bytes(pixel(x, y)) for x in range(size[0])) for y in range(size[1]))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0))
                     + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))
    return path


def write_hut(path):
    """An OBJ of four walls under a pointed roof."""
    foot = [(-1, 1), (1, 1), (1, -1), (-1, -1)]
    lines = [f"v {x} {y} {z}" for y in (0, 1.5) for x, z in foot] + ["v 0 2.5 0"]
    lines += ["vt 0 0", "vt 1 0", "vt 1 1", "vt 0 1", "vt 0.5 1", "s off"]
    for left, right in ((1, 2), (2, 3), (3, 4), (4, 1)):
        lines += [f"f {left}/1 {right}/2 {right + 4}/3 {left + 4}/4", f"f {left + 4}/1 {right + 4}/2 9/5"]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n")
    return path


def drop_on_window(desk, paths):
    """Speaks XDND, on the desk's own display. An event is an array of longs, laid out as on any 64-bit machine."""
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = c_void_p
    x11.XInternAtom.restype = x11.XCreateSimpleWindow.restype = x11.XDefaultRootWindow.restype = c_ulong
    display = c_void_p(x11.XOpenDisplay(desk.environment["DISPLAY"].encode()))
    found = subprocess.check_output(["xdotool", "search", "--name", "Sprawl"], env=desk.environment)
    target = int(found.split()[-1])
    source = x11.XCreateSimpleWindow(display, c_ulong(x11.XDefaultRootWindow(display)), 0, 0, 1, 1, 0, c_ulong(0),
                                     c_ulong(0))

    def atom(name):
        return x11.XInternAtom(display, name.encode(), 0)

    def send(kind, *fields):
        x11.XSendEvent(display, c_ulong(target), 0, c_long(0), (c_long * 24)(kind, 0, 0, 0, *fields))
        x11.XFlush(display)

    x11.XSetSelectionOwner(display, c_ulong(atom("XdndSelection")), c_ulong(source), c_ulong(0))
    send(CLIENT_MESSAGE, target, atom("XdndEnter"), 32, source, 5 << 24, atom("text/uri-list"))
    send(CLIENT_MESSAGE, target, atom("XdndDrop"), 32, source)
    request = (c_long * 24)()
    wait_for("the window to ask", lambda: x11.XCheckTypedEvent(display, SELECTION_REQUEST, request))
    requestor, selection, kind, place, when = request[5:10]
    text = "".join(path.as_uri() + "\r\n" for path in paths).encode()
    x11.XChangeProperty(display, c_ulong(requestor), c_ulong(place), c_ulong(kind), 8, 0, c_char_p(text),
                        c_int(len(text)))
    send(SELECTION_NOTIFY, requestor, selection, kind, place, when)
    wait_for("it to finish", lambda: x11.XCheckTypedEvent(display, CLIENT_MESSAGE, request))
    x11.XCloseDisplay(display)
