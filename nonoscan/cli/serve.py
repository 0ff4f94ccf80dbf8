"""``nonoscan serve``: the page."""

import argparse
import os
import sys
from contextlib import ExitStack

from nonoscan.cli.console import is_terminal, say, stdout_takes_unicode, write_stdout
from nonoscan.cli.inputs import completes_files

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
        help="listen on this address, or on all, behind the token (default: loopback only)",
    )
    parser.add_argument("--no-browser", action="store_true", help="don't open a browser")
    parser.add_argument(
        "--new-token", action="store_true", help="replace the token, so that old links stop working"
    )
    add_library(parser)


def add_library(parser: argparse.ArgumentParser) -> None:
    help = "the library's file (default: NONOSCAN_LIBRARY, or one in your data folder)"
    completes_files(parser.add_argument("--library", metavar="FILE", help=help))


def run(args: argparse.Namespace) -> int:
    from nonoscan.library.database import Database, library_path
    from nonoscan.library.store import Store
    from nonoscan.library.token import Token
    from nonoscan.web.addresses import listen
    from nonoscan.web.limits import Limits
    from nonoscan.web.server import create_server

    database = Database(library_path(args.library))
    listener = listen(args.host, args.port, Token(database, renew=args.new_token).read)
    with ExitStack() as sockets:
        for socket in listener.sockets:
            sockets.enter_context(socket)
        server = create_server(listener, Store(database), Limits())
        write_stdout("".join(f"{url}\n" for url in listener.urls))
        if args.host is not None:
            _show_qr_code(listener.urls[0])
            say("Anyone on the network who has this address can use the page and its library.")
        say("Serving the page; press Ctrl-C to stop.")
        if not args.no_browser:
            _open_browser(listener.urls[-1])
        server.run(listener.sockets)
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
