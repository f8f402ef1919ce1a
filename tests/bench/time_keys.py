"""time_keys.py MAP: for each kind of key, the median milliseconds until mapedit has redrawn 200x50 characters."""
import fcntl
import os
import pty
import select
import statistics
import struct
import sys
import termios
import time

editor, terminal = pty.fork()
if editor == 0:
    fcntl.ioctl(0, termios.TIOCSWINSZ, struct.pack("HHHH", 50, 200, 0, 0))
    os.execvpe("mapedit", ["mapedit", sys.argv[1]], {**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"})


def press(keys):
    start = time.perf_counter()
    os.write(terminal, keys)
    end = None
    while select.select([terminal], [], [], 0.04 if end else 5)[0]:
        os.read(terminal, 1 << 20)
        end = time.perf_counter()
    return (end - start) * 1000


def report(name, keys):
    print(f"{statistics.median(press(keys) for _ in range(15)):.1f} {name}")


RIGHT, FAR_DOWN = b"\033OC", b"\033[6~"
press(b"")
press(b"g2000,2000\r")
report("Scrolling by 10 rows", FAR_DOWN)
press(b"/3\rd")
report("Drawing", RIGHT)
press(b"d")
report("A rectangle", b"r " + RIGHT + FAR_DOWN + b" ")
report("Undoing", b"u")
press(b"sc")
report("Stamping", RIGHT + b"v")
press(b"/Brick\rpd")
report("The terrain brush", FAR_DOWN)
press(b"doooo")
report("Moving, with the range shown", RIGHT)
os.write(terminal, b":q!\r")
os.waitpid(editor, 0)
