"""``nonoscan serve``: the page."""

import argparse
import os
import sys

from nonoscan.cli.console import is_terminal, say, stdout_takes_unicode, write_stdout

EXAMPLES = """
nonoscan serve                    open the page in the browser
nonoscan serve --host             let a phone on the same network in, by a QR code
nonoscan serve --port 9000 --no-browser
"""

_EVERY_ADDRESS = "0.0.0.0"
_LAST_PORT = 65535
_QR_BORDER = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        type=_port,
        metavar="N",
        help="the port, or 0 for any (default: the first free one from 8765)",
    )
    parser.add_argument(
        "--host",
        nargs="?",
        const=_EVERY_ADDRESS,
        metavar="ADDRESS",
        help="listen on this address, or on all, behind a random token (default: loopback only)",
    )
    parser.add_argument("--no-browser", action="store_true", help="don't open a browser")


def run(args: argparse.Namespace) -> int:
    from nonoscan.web.addresses import listen
    from nonoscan.web.limits import Limits
    from nonoscan.web.server import create_server

    listener = listen(args.host, args.port)
    with listener.socket:
        server = create_server(listener, Limits())
        write_stdout("".join(f"{url}\n" for url in listener.urls))
        if listener.access.token:
            _show_qr_code(listener.urls[0])
            say("Anyone on the network who has this address can use the page.")
        say("Serving the page; press Ctrl-C to stop.")
        if not args.no_browser:
            _open_browser(listener.urls[0])
        server.run([listener.socket])
    return 0


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= _LAST_PORT):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port; give 0 to {_LAST_PORT}")
    return int(text)


def _show_qr_code(url: str) -> None:
    import segno

    code = segno.make(url, micro=False)
    code.terminal(sys.stderr, border=_QR_BORDER, compact=stdout_takes_unicode())


def _open_browser(url: str) -> None:
    import threading
    import webbrowser

    # With no desktop, Python would start a text browser in this very terminal.
    desktop = sys.platform in ("darwin", "win32") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
    if desktop and is_terminal(sys.stdout):
        # Some launchers return only when the browser closes.
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
