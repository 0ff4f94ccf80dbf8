"""The routes: the page's files, ``/api/info``, the library's, and one route for each job."""

import asyncio
import math
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from http import HTTPStatus
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

import nonoscan
from nonoscan.library.store import Store
from nonoscan.limits import MAX_SIDE
from nonoscan.render.causes import WORDINGS
from nonoscan.web.guard import LIBRARY, Access, Guard
from nonoscan.web.intake import Intake
from nonoscan.web.jobs import JSON_ROUTES, UPLOAD_ROUTES
from nonoscan.web.jobs.export import describe_formats
from nonoscan.web.lane import AbandonedError
from nonoscan.web.library import library_routes
from nonoscan.web.limits import Limits
from nonoscan.web.messages import Job
from nonoscan.web.pool import Pool
from nonoscan.web.refusal import RefusalError, stopped

_STATIC = Path(__file__).with_name("static")


def create_app(access: Access, store: Store, limits: Limits) -> ASGIApp:
    # Windows takes these from its registry, where they are often wrong; browsers then refuse them.
    for kind, suffix in ("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg"):
        mimetypes.add_type(kind, suffix)
    intake = Intake(limits)
    api = _Api(limits, intake)
    jobs = [
        Route(f"/{name}", partial(api.job, name), methods=["POST"])
        for name in (*UPLOAD_ROUTES, *JSON_ROUTES)
    ]
    app = Starlette(
        routes=[
            Route(f"{LIBRARY}/manifest", partial(_manifest, access)),
            Mount(LIBRARY, routes=library_routes(store, intake, limits)),
            Mount("/api", routes=[Route("/info", api.info), *jobs]),
            Mount("/", StaticFiles(directory=_STATIC, html=True)),
        ],
        exception_handlers={HTTPException: _no_such_route},
        lifespan=api.lifespan,
    )
    return Guard(app, access)


class _Api:
    def __init__(self, limits: Limits, intake: Intake) -> None:
        self._limits = limits
        self._intake = intake
        self._pool = Pool(limits)

    @asynccontextmanager
    async def lifespan(self, _: Starlette) -> AsyncIterator[None]:
        try:
            yield
        finally:
            await self._pool.close()

    async def info(self, _: Request) -> Response:
        limits = {
            "upload_bytes": self._limits.upload_bytes,
            "side": MAX_SIDE,
            "seconds": self._limits.most_seconds,
        }
        causes = {name: words._asdict() for name, words in WORDINGS.items()}
        about = {"version": nonoscan.__version__, "formats": describe_formats()}
        return JSONResponse(about | {"limits": limits, "causes": causes})

    async def job(self, route: str, request: Request) -> Response:
        limits = self._limits
        most_bytes = limits.upload_bytes if route in UPLOAD_ROUTES else limits.json_bytes
        try:
            async with self._intake.body(request, most_bytes) as body:
                job = Job(route, dict(request.query_params), self._seconds(request), last_try=True)
                gone = asyncio.ensure_future(_disconnection(request))
                try:
                    reply = await self._pool.run(job, body, gone)
                finally:
                    gone.cancel()
        except RefusalError as refusal:
            return refusal.response()
        except asyncio.CancelledError:
            return stopped().response()
        except (AbandonedError, ClientDisconnect):
            return Response(status_code=HTTPStatus.NO_CONTENT)
        return Response(reply.body, reply.status, media_type="application/json")

    def _seconds(self, request: Request) -> float:
        try:
            seconds = float(request.query_params.get("timeout", self._limits.default_seconds))
        except ValueError:
            seconds = math.nan
        if not 0 < seconds <= self._limits.most_seconds:
            raise RefusalError(
                HTTPStatus.BAD_REQUEST,
                f"timeout must be a number of seconds above 0, up to {self._limits.most_seconds:g}",
            )
        return seconds


async def _manifest(access: Access, _: Request) -> Response:
    """An icon on a phone's home screen may have cookies of its own, so it starts with the token."""
    icon = {"src": "/logo.svg", "sizes": "any", "type": "image/svg+xml"}
    manifest = {"name": "nonoscan", "start_url": f"/?token={access.token()}", "icons": [icon]}
    return JSONResponse(manifest, media_type="application/manifest+json")


async def _disconnection(request: Request) -> None:
    """Once the body is in, the only message still to come is the client's leaving."""
    await request.receive()


def _no_such_route(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    message = (
        f"{error.detail.lower()}; the routes and their methods are listed in docs/scripting.md"
    )
    return JSONResponse({"error": message}, error.status_code, error.headers)
