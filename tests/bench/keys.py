"""Times `explore` from a key to the new picture, through a pseudo-terminal of 80 by 24."""

import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import termios
import time

LEFT, RIGHT = b"\x1b[D", b"\x1b[C"
PATIENCE = 60.0

# The title bar says "working" from the key until the picture is drawn, and then "filling in". Only
# the letters that change are sent to the terminal, and these always are.
WORKING, DRAWN = b"work", b"fill"


def read_until(terminal: int, *marks: bytes) -> None:
    """Reads the terminal until the marks have appeared, in this order."""
    seen = b""
    for mark in marks:
        while mark not in seen:
            if not select.select([terminal], [], [], PATIENCE)[0]:
                raise TimeoutError(f"explore never showed {mark!r}")
            seen += os.read(terminal, 1 << 16)
        seen = seen.partition(mark)[2]


def drain(terminal: int, seconds: float) -> None:
    end = time.perf_counter() + seconds
    while select.select([terminal], [], [], max(0, end - time.perf_counter()))[0]:
        os.read(terminal, 1 << 16)


def key_to_picture(command: list[str]) -> float:
    """The median of 12 turns of the first knob. Each key interrupts the filling in."""
    terminal, device = pty.openpty()
    fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
    with subprocess.Popen(
        ["setsid", "--ctty", *command],
        stdin=device,
        stdout=device,
        stderr=device,
        env=os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"},
    ) as process:
        try:
            read_until(terminal, DRAWN)
            waits = []
            for key in [LEFT] * 3 + [RIGHT] * 6 + [LEFT] * 3:
                drain(terminal, 0.4)
                began = time.perf_counter()
                os.write(terminal, key)
                read_until(terminal, WORKING, DRAWN)
                waits.append(time.perf_counter() - began)
        finally:
            process.kill()
            os.close(device)
            os.close(terminal)
    return statistics.median(waits)
