"""Read a request's files and fields, into memory and nowhere else."""

from asyncio import timeout
from collections.abc import AsyncGenerator
from http import HTTPStatus
from pathlib import PureWindowsPath
from typing import NamedTuple

from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import Request

from teamsorter_xl.core.limits import MAX_FILE_BYTES
from teamsorter_xl.web.messages import TOO_LARGE, Upload, fields_of

FILE, PREVIOUS = "file", "previous"
MAX_REQUEST_BYTES = MAX_FILE_BYTES + 65_536

_MOST_FIELDS, _MOST_SILENT_SECONDS = 2_000, 30
_HOW = f"Send a multipart form, with the roster as a file in the field {FILE}."


class Form(NamedTuple):
    """A request's file, any earlier workbook, and its text fields."""

    file: Upload
    previous: Upload | None
    fields: dict[str, str | list[str]]


class _InMemoryParser(MultiPartParser):
    """This multipart parser never writes an upload to disk."""

    spool_max_size = MAX_REQUEST_BYTES + 1  # past this, Starlette moves an upload to disk


def check_length(request: Request) -> None:
    """Refuse a request whose Content-Length is over the limit, before its body is read."""
    if int(request.headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
        raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LARGE)


async def read_form(request: Request) -> Form:
    """Return the files and fields of a multipart request, or raise an HTTP error."""
    if not request.headers.get("content-type", "").lower().startswith("multipart/form-data"):
        raise _bad_form_error(_HOW)
    parser = _InMemoryParser(
        request.headers, _body_chunks(request), max_files=2, max_fields=_MOST_FIELDS
    )
    try:
        form = await parser.parse()
    except (MultiPartException, ValueError, LookupError):
        raise _bad_form_error(f"This form cannot be read. {_HOW}") from None
    files, texts = dict[str, Upload](), list[tuple[str, str]]()
    for name, value in form.multi_items():
        if not isinstance(value, UploadFile):
            texts.append((name, value))
        elif name not in (FILE, PREVIOUS) or name in files:
            raise _bad_form_error(f"Only {FILE} and {PREVIOUS} may be files, and each just one.")
        elif value.filename or value.size:  # a browser sends a file field that was left empty
            files[name] = Upload(PureWindowsPath(value.filename or ""), await value.read())
    await form.close()
    fields = fields_of(texts)
    if any(fields.pop(PREVIOUS, ())):
        raise _bad_form_error(
            f"{PREVIOUS} cannot name a file here. Upload the workbook in that field."
        )
    if FILE not in files:
        raise _bad_form_error(_HOW)
    return Form(files[FILE], files.get(PREVIOUS), fields)


async def _body_chunks(request: Request) -> AsyncGenerator[bytes, None]:
    """Yield the chunks of a request's body, refusing one that stalls or grows too large.

    A sender need not say how long the body is, and may fall silent while holding a place in the
    queue.
    """
    size, chunks = 0, request.stream()
    while True:
        try:
            async with timeout(_MOST_SILENT_SECONDS):
                chunk = await anext(chunks, None)
        except TimeoutError:
            raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, "The upload stalled.") from None
        if chunk is None:
            return
        if (size := size + len(chunk)) > MAX_REQUEST_BYTES:
            raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, TOO_LARGE)
        yield chunk


def _bad_form_error(message: str) -> HTTPException:
    """Return the 422 error for a form that cannot be used."""
    return HTTPException(HTTPStatus.UNPROCESSABLE_ENTITY, message)
