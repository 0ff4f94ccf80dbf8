"""The server's way of saying no."""

from html import escape
from http import HTTPStatus

from starlette.responses import HTMLResponse, JSONResponse

_HEADERS = {
    HTTPStatus.UNAUTHORIZED: {"WWW-Authenticate": "Bearer"},
    HTTPStatus.SERVICE_UNAVAILABLE: {"Retry-After": "5"},
}


class RefusalError(Exception):
    """A request that won't be served. The message names the cause and a remedy."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status

    def response(self) -> JSONResponse:
        return JSONResponse({"error": str(self)}, self.status, _HEADERS.get(self.status))

    def page(self) -> HTMLResponse:
        """For a person who asked for the page, and may be on a phone."""
        text = escape(str(self))
        content = (
            '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
            f"<title>nonoscan</title><h1>nonoscan</h1><p>{text[0].upper()}{text[1:]}.</p></html>"
        )
        return HTMLResponse(content, self.status, _HEADERS.get(self.status))


def stopped() -> RefusalError:
    """For the requests that are still open when uvicorn stops, which it ends by cancelling."""
    return RefusalError(
        HTTPStatus.SERVICE_UNAVAILABLE, "the server has stopped; start 'nonoscan serve' again"
    )


def busy() -> RefusalError:
    return RefusalError(
        HTTPStatus.SERVICE_UNAVAILABLE, "the server is busy with other work; try again in a moment"
    )
