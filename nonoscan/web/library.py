"""The routes under ``/api/library``. ``guard`` lets none of them be reached without the token."""

import asyncio
import json
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import Any, NamedTuple

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from nonoscan.errors import InputError
from nonoscan.library.attachments import Attachment
from nonoscan.library.database import LibraryError
from nonoscan.library.store import Filter, Store
from nonoscan.web.intake import Intake
from nonoscan.web.limits import Limits
from nonoscan.web.refusal import RefusalError, stopped

_PAGE_CARDS = 60
_MOST_CARDS = 500


class _Call(NamedTuple):
    store: Store
    id: str
    query: dict[str, str]
    body: bytearray

    def fields(self, *names: str) -> list[Any]:
        content = json.loads(self.body)
        return [content[name] for name in names]

    def ids(self) -> list[str]:
        (ids,) = self.fields("ids")
        if not (isinstance(ids, list) and all(isinstance(id, str) for id in ids)):
            raise InputError('"ids" is not understood; give a list of strings')
        return ids

    def number(self, name: str, default: int, most: int) -> int:
        text = self.query.get(name, str(default))
        if not (text.isdecimal() and int(text) <= most):
            raise InputError(f'"{name}" is not understood; give a whole number up to {most}')
        return int(text)

    def filter(self) -> Filter:
        deleted, to_check, search, origin = (self.query.get(name, "") for name in Filter._fields)
        return Filter(deleted == "true", to_check == "true", search, origin)


_Answer = dict[str, Any] | bytes


def _state(call: _Call) -> _Answer:
    return {"revision": call.store.revision(), "file": str(call.store.database.path)}


def _cards(call: _Call) -> _Answer:
    span = call.number("offset", 0, 10**9), call.number("limit", _PAGE_CARDS, _MOST_CARDS)
    return call.store.page(call.filter(), *span)._asdict()


def _ids(call: _Call) -> _Answer:
    return {"ids": call.store.ids(call.filter())}


def _alike(call: _Call) -> _Answer:
    return {"cards": call.store.alike(*call.fields("puzzle"))}


def _lacking(call: _Call) -> _Answer:
    return {"ids": call.store.lacking(*call.fields("stamps"))}


def _load(call: _Call) -> _Answer:
    entry, thought = call.store.load(call.id)
    return {"entry": entry, "thought": thought}


def _save(call: _Call) -> _Answer:
    (entry,) = call.fields("entry")
    numbers = entry["versions"].values()
    if entry["id"] != call.id or not numbers or not all(type(each) is int for each in numbers):
        raise InputError(
            "an entry needs the id of its address, and versions; see docs/scripting.md"
        )
    return call.store.save(entry)._asdict()


def _amend(call: _Call) -> _Answer:
    saved = call.store.amend(call.id, *call.fields("base", "patch"))
    return saved._asdict() if saved else {"id": None}


def _set_deleted(deleted: bool, call: _Call) -> _Answer:
    call.store.set_deleted(call.ids(), deleted)
    return {}


def _purge(call: _Call) -> _Answer:
    call.store.purge(call.ids())
    return {}


def _clocks(call: _Call) -> _Answer:
    call.store.keep_thoughts(*call.fields("clocks"))
    return {}


def _attachment(call: _Call) -> _Answer:
    return call.store.attachment(call.id) or b""


def _attach(call: _Call) -> _Answer:
    call.store.attach(Attachment(call.id, bytes(call.body)))
    return {}


_ROUTES: dict[str, Callable[[_Call], _Answer]] = {
    "GET /state": _state,
    "GET /cards": _cards,
    "GET /ids": _ids,
    "POST /alike": _alike,
    "POST /lacking": _lacking,
    "GET /entries/{id:path}": _load,
    "PUT /entries/{id:path}": _save,
    "PATCH /entries/{id:path}": _amend,
    "POST /delete": partial(_set_deleted, True),
    "POST /restore": partial(_set_deleted, False),
    "POST /purge": _purge,
    "POST /clocks": _clocks,
    "GET /attachments/{id:path}": _attachment,
    "PUT /attachments/{id:path}": _attach,
}


def library_routes(store: Store, intake: Intake, limits: Limits) -> list[Route]:
    async def respond(work: Callable[[_Call], _Answer], request: Request) -> Response:
        most_bytes = limits.attachment_bytes if work is _attach else limits.upload_bytes
        try:
            async with intake.body(request, most_bytes) as body:
                id = request.path_params.get("id", "")
                call = _Call(store, id, dict(request.query_params), body)
                # In a thread, since the disk or another program may keep it waiting.
                return await asyncio.to_thread(_response, work, call)
        except RefusalError as refusal:
            return refusal.response()
        except asyncio.CancelledError:
            return stopped().response()
        except ClientDisconnect:
            return Response(status_code=HTTPStatus.NO_CONTENT)

    return [
        Route(path, partial(respond, work), methods=[method])
        for route, work in _ROUTES.items()
        for method, path in [route.split()]
    ]


def _response(work: Callable[[_Call], _Answer], call: _Call) -> Response:
    try:
        answer = work(call)
    except LibraryError as error:
        raise RefusalError(HTTPStatus.SERVICE_UNAVAILABLE, str(error)) from None
    except InputError as error:
        raise RefusalError(HTTPStatus.BAD_REQUEST, str(error)) from None
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError):
        # An entry is checked by being used, within the transaction that would store it.
        message = "the request is not what this route takes; see docs/scripting.md"
        raise RefusalError(HTTPStatus.BAD_REQUEST, message) from None
    if isinstance(answer, bytes):
        return Response(answer, media_type="application/octet-stream")
    # In ASCII, since a title that a browser has cut may end in half a character.
    return Response(json.dumps(answer, separators=(",", ":")), media_type="application/json")
