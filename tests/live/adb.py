"""A stand-in for ``adb``, whose phone is the X display. ``DEVICES`` is what it lists.

The phone called ``fold`` has the panels 71 and 72, and ``PANEL`` is the one that is lit.
"""

import os
import subprocess
import sys

import mss
from mss.tools import to_png

match sys.argv[1:]:
    case ["devices"]:
        print("* daemon started successfully", file=sys.stderr)
        print(f"List of devices attached\n{os.environ['DEVICES']}\n")
    case ["-s", serial, *_] if f"{serial}\tdevice" not in os.environ["DEVICES"].splitlines():
        sys.exit(f"adb: device '{serial}' not found")
    case ["-s", "pulled", *_]:
        sys.exit("error: closed")
    case ["-s", "fold", "exec-out", "screencap", *options, "-p"]:
        if not options:
            sys.stdout.buffer.write(b"[Warning] Multiple displays were found, but no display id\n")
        is_lit = (options or ["-d", "71"]) == ["-d", os.environ["PANEL"]]
        sys.stdout.buffer.write(to_png(bytes([255 * is_lit] * 3), (1, 1)))
    case ["-s", "fold", "shell", "dumpsys", "display"]:
        for panel in ("71", "72"):
            lit = panel == os.environ["PANEL"]
            state = "isActive=true, displayId=0" if lit else "isActive=false, displayId=1"
            print(
                f"DisplayViewport{{type=INTERNAL, valid=true, {state}, uniqueId='local:{panel}'}}"
            )
    case ["-s", _, "shell", "dumpsys", "display"]:
        print("mViewports=[]")
    case ["-s", "xiaomi", "shell", "input", *_]:
        sys.exit(
            "\nException occurred while executing 'tap':\njava.lang.SecurityException: Injecting "
            "to another application requires INJECT_EVENTS permission"
        )
    case ["-s", _, "exec-out", "screencap", "-p"]:
        with mss.MSS(display=os.environ["PHONE"]) as camera:
            shot = camera.grab({"left": 0, "top": 0, "width": 360, "height": 480})
        sys.stdout.buffer.write(b"[Warning] Multiple displays were found\n")
        sys.stdout.buffer.write(to_png(shot.rgb, shot.size, level=1))
    case ["-s", _, "shell", "input", "tap", x, y]:
        display = os.environ | {"DISPLAY": os.environ["PHONE"]}
        subprocess.run(["xdotool", "mousemove", x, y, "click", "1"], env=display, check=True)
    case _:
        sys.exit("adb: unknown command")
