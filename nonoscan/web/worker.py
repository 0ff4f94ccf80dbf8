"""A worker process. It takes jobs on stdin and answers on stdout, until stdin is closed."""

import json
import os
import sys
import traceback
from contextlib import suppress
from http import HTTPStatus
from importlib import import_module

from nonoscan.errors import NonoscanError, NoSolutionError, TimeLimitError
from nonoscan.web.jobs import Answer, Call
from nonoscan.web.messages import JOB_HEADER, REPLY_HEADER, Job


def answer(job: Job, body: bytes) -> tuple[HTTPStatus, Answer]:
    try:
        module = import_module(f"nonoscan.web.jobs.{job.route}")
        return HTTPStatus.OK, module.run(Call(job, body))
    except TimeLimitError as error:
        return HTTPStatus.GATEWAY_TIMEOUT, {"error": str(error)}
    except NoSolutionError as error:
        return HTTPStatus.UNPROCESSABLE_ENTITY, {"error": str(error)}
    except NonoscanError as error:
        return HTTPStatus.BAD_REQUEST, {"error": str(error)}
    except Exception as error:
        traceback.print_exc()
        message = f"internal error ({type(error).__name__}); report what the server printed"
        return HTTPStatus.INTERNAL_SERVER_ERROR, {"error": message}


def main() -> None:
    jobs = sys.stdin.buffer
    # A library that prints would garble the replies, so they get a descriptor of their own.
    with suppress(BrokenPipeError), os.fdopen(os.dup(sys.stdout.fileno()), "wb") as replies:
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        while header := jobs.read(JOB_HEADER.size):
            job_length, body_length = JOB_HEADER.unpack(header)
            job = Job(*json.loads(jobs.read(job_length)))
            status, content = answer(job, jobs.read(body_length))
            encoded = json.dumps(content, separators=(",", ":")).encode()
            replies.write(REPLY_HEADER.pack(status, len(encoded)) + encoded)
            replies.flush()


if __name__ == "__main__":
    main()
