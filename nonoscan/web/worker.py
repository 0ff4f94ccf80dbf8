"""What a worker process does with a job."""

import json
import traceback
from http import HTTPStatus
from importlib import import_module

from nonoscan.errors import DoubtfulReadingError, NonoscanError, NoSolutionError, TimeLimitError
from nonoscan.web.jobs import Answer, Call
from nonoscan.web.messages import Job, Reply


def answer(job: Job, body: bytes) -> tuple[HTTPStatus, Answer]:
    try:
        module = import_module(f"nonoscan.web.jobs.{job.route}")
        return HTTPStatus.OK, module.run(Call(job, body))
    except TimeLimitError as error:
        return HTTPStatus.GATEWAY_TIMEOUT, {"error": str(error)}
    except (NoSolutionError, DoubtfulReadingError) as error:
        return HTTPStatus.UNPROCESSABLE_ENTITY, {"error": str(error)}
    except NonoscanError as error:
        return HTTPStatus.BAD_REQUEST, {"error": str(error)}
    except Exception as error:
        traceback.print_exc()
        message = f"internal error ({type(error).__name__}); report what the server printed"
        return HTTPStatus.INTERNAL_SERVER_ERROR, {"error": message}


def reply_to(job: Job, body: bytearray) -> Reply:
    status, content = answer(job, bytes(body))
    return Reply(status, json.dumps(content, separators=(",", ":")).encode())
