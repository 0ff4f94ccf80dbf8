"""Reading a file within the size limit, and writing one whole or not at all."""

import os
import stat
from pathlib import Path
from typing import IO, Any

from nonoscan.errors import InputError, OutputError
from nonoscan.limits import MAX_FILE_BYTES

AnyPath = str | os.PathLike[str]
_CHUNK_BYTES = 1 << 20


def read_file(path: AnyPath) -> bytes:
    """A file's content. The errors don't name the file: the caller knows what to call it."""
    try:
        with Path(path).open("rb") as file:
            details = os.fstat(file.fileno())
            if not stat.S_ISREG(details.st_mode):
                return read_stream(file)
            check_length(details.st_size)
            return file.read()
    except FileNotFoundError:
        raise InputError("no such file; check the name") from None
    except (OSError, ValueError) as error:
        if isinstance(error, InputError):
            raise
        if is_directory(path):
            raise InputError("this is a folder; name the files in it") from None
        raise InputError(f"can't read it: {_cause(error)}; check the name and rights") from None


def read_stream(stream: IO[Any]) -> bytes:
    """All of a pipe or device, which has no size to check beforehand and may never end."""
    chunks, length = [], 0
    while chunk := stream.read(_CHUNK_BYTES):
        chunks.append(chunk.encode(errors="replace") if isinstance(chunk, str) else chunk)
        length += len(chunk)
        check_length(length)
    return b"".join(chunks)


def check_length(length: int) -> None:
    if length > MAX_FILE_BYTES:
        raise InputError(f"the file is over {MAX_FILE_BYTES // 10**6} MB; use a smaller one")


def write_whole(path: AnyPath, data: bytes) -> None:
    """Write beside the file, then rename, so that a failure leaves the old content as it was."""
    try:
        target = Path(path)
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # A device or named pipe must stay what it is.
        else:
            _replace(Path(os.path.realpath(target)), data)
    except BrokenPipeError:
        raise
    except (OSError, ValueError) as error:
        raise OutputError(f"can't write {path}: {_cause(error)}; choose another place") from None


def write_stream(stream: IO[Any], data: bytes) -> None:
    """Write to a stream of bytes or of text, and leave it open."""
    try:
        stream.write(data.decode("utf-8-sig") if hasattr(stream, "encoding") else data)
    except UnicodeDecodeError:
        raise InputError("this format is not text; give a binary stream, such as BytesIO") from None
    except BrokenPipeError:
        raise
    except (OSError, ValueError) as error:
        raise OutputError(f"can't write to the stream: {_cause(error)}; give another") from None


def is_directory(path: AnyPath) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path.is_dir raises for a name that is too long)


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as error:
        raise OutputError(
            f"can't make the folder {path}: {_cause(error)}; choose another"
        ) from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".nonoscan-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
        if target.exists():
            # A rename needs only the folder's rights, and would override a read-only file.
            target.open("ab").close()
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _cause(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()
