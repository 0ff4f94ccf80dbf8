"""Who may talk to the server: the checks on Host, Origin and the token."""

import secrets
from collections.abc import Collection
from http import HTTPStatus
from typing import NamedTuple

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nonoscan.web.refusal import RefusalError

LOOPBACK_NAMES = frozenset({"localhost", "127.0.0.1", "[::1]"})

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # The page's files must all come from one release, so the browser has to ask each time.
    "Cache-Control": "no-cache",
}


class Access(NamedTuple):
    """The names that the server answers to, as a URL spells them, and the token if it has one."""

    hosts: Collection[str] = LOOPBACK_NAMES
    token: str | None = None


class Guard:
    """Middleware that turns strangers away, and puts the security headers on every response."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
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
        token = self._access.token
        if token is None:
            return None

        def matches(offered: str | None) -> bool:
            return secrets.compare_digest((offered or "").encode(errors="replace"), token.encode())

        # Browsers share a host's cookies among its ports, so each port needs a name of its own.
        cookie = f"nonoscan-{request.scope['server'][1]}"
        if request.scope["path"] == "/" and matches(request.query_params.get("token")):
            # The redirect takes the token out of the address bar.
            welcome = RedirectResponse("/", HTTPStatus.SEE_OTHER)
            welcome.set_cookie(cookie, token, httponly=True, samesite="lax")
            return welcome
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if matches(request.cookies.get(cookie)) or matches(bearer):
            return None
        raise RefusalError(
            HTTPStatus.UNAUTHORIZED,
            "the token is missing or old; scan the QR code, or open the whole address that "
            "'nonoscan serve' printed",
        )
