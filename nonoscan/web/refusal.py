"""The server's way of saying no."""

from http import HTTPStatus

from starlette.responses import JSONResponse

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


def busy() -> RefusalError:
    return RefusalError(
        HTTPStatus.SERVICE_UNAVAILABLE, "the server is busy with other work; try again in a moment"
    )
