"""Who may talk to the server: the checks on Host, Origin and the token."""

import secrets
from collections.abc import Callable, Collection
from hashlib import sha256
from http import HTTPStatus
from typing import NamedTuple

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nonoscan.web.refusal import RefusalError

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "[::1]"})
LIBRARY = "/api/library"

_COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow."""
_NO_TOKEN = (
    "the token is missing or old; open the whole address that 'nonoscan serve' printed in its "
    "terminal, or scan the QR code there"
)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self' data: blob:; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # The page's files must all come from one release, so the browser has to ask each time.
    "Cache-Control": "no-cache",
}


class Access(NamedTuple):
    token: Callable[[], str]
    """Gives the token as it is now."""
    hosts: Collection[str] = LOOPBACK_NAMES
    """The names that the server answers to, as a URL spells them."""
    guards_all: bool = False
    """Whether every route needs the token, and not just the library's."""


class Guard:
    """Middleware that turns strangers away, and puts the security headers on every response."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
                if scope["path"].startswith(LIBRARY):
                    # What is private stays out of the browser's cache on the disk.
                    MutableHeaders(scope=message)["Cache-Control"] = "no-store"
            await send(message)

        answer = self._intercept(Request(scope)) if scope["type"] == "http" else None
        await (answer or self._app)(scope, receive, send_with_headers)

    def _intercept(self, request: Request) -> Response | None:
        try:
            self._check_site(request)
            return self._check_token(request)
        except RefusalError as refusal:
            return refusal.response()

    def _check_site(self, request: Request) -> None:
        """Another site can point its name at this machine (Host), or post to it (Origin)."""
        host = request.headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        # Any port will do: a tunnel such as ssh -L may change it.
        if (name if port.isdecimal() else host) not in self._access.hosts:
            raise RefusalError(
                HTTPStatus.FORBIDDEN,
                "the server doesn't answer to that host name; use the address that it printed",
            )
        if request.headers.get("origin") not in (None, f"http://{host}"):
            raise RefusalError(
                HTTPStatus.FORBIDDEN,
                "requests from other sites are refused; use the page that the server shows",
            )

    def _check_token(self, request: Request) -> Response | None:
        path = request.scope["path"]
        is_guarded = self._access.guards_all or path.startswith(LIBRARY)
        if not (is_guarded or path == "/"):
            return None
        token = self._access.token()

        def matches(offered: str | None) -> bool:
            given = (offered or "").encode(errors="replace")
            return bool(token) and secrets.compare_digest(given, token.encode())

        # A host's ports share its cookies. So a library opens on any port, and each needs a name.
        cookie = f"nonoscan-{sha256(token.encode()).hexdigest()[:8]}"
        if path == "/" and matches(request.query_params.get("token")):
            # The redirect takes the token out of the address bar.
            welcome = RedirectResponse("/", HTTPStatus.SEE_OTHER)
            welcome.set_cookie(cookie, token, _COOKIE_SECONDS, httponly=True, samesite="lax")
            return welcome
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if not is_guarded or matches(request.cookies.get(cookie)) or matches(bearer):
            return None
        refusal = RefusalError(HTTPStatus.UNAUTHORIZED, _NO_TOKEN)
        if "text/html" in request.headers.get("accept", ""):
            return refusal.page()
        raise refusal
