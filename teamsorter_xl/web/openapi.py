"""Describe the API in OpenAPI, from the list of jobs, their settings and their results."""

from functools import cache
from importlib import import_module
from typing import Any, get_args, get_type_hints

from pydantic.json_schema import models_json_schema

from teamsorter_xl import __version__
from teamsorter_xl.core.models import JobResult
from teamsorter_xl.jobs.catalogue import JOBS, settings_of_command
from teamsorter_xl.jobs.job import AnyJob
from teamsorter_xl.reading.settings.definitions import PLAYOFFS, SHARING_ONLY, Setting, settings_of
from teamsorter_xl.reading.settings.kinds import Amount, Choice, Day, Texts, WholeRange, YesNo
from teamsorter_xl.web.api import WARNINGS_HEADER
from teamsorter_xl.web.forms import FILE, PREVIOUS
from teamsorter_xl.web.messages import JSON, MEDIA_TYPES, TOO_LARGE

TICKET_HEADER = "Team-Sorter-Ticket"

Schema = dict[str, Any]

_TEXT, _BYTES = {"type": "string"}, {"type": "string", "format": "binary"}
_REFUSALS = {
    "403": "It came from another site's page, or with a foreign Host header.",
    "408": "The upload stalled.",
    "409": "It was stopped before it began.",
    "413": TOO_LARGE,
    "422": "The input has problems or open questions. To answer one, send the second of a "
    "choice's flags in the field answer.",
    "500": "Its worker died, took too long or met a fault.",
    "503": "The queue is full. Retry-After says when to try again.",
}


@cache
def openapi_document() -> Schema:
    """Return the OpenAPI document that describes the whole API."""
    models = dict.fromkeys(model for job in JOBS for model in _result_models(job))
    references, schemas = models_json_schema(
        [(model, "validation") for model in models], ref_template="#/components/schemas/{model}"
    )

    def job_path(job: AnyJob) -> Schema:
        results = [references[model, "validation"] for model in _result_models(job)]
        workbooks = {MEDIA_TYPES[ending]: {"schema": _BYTES} for ending in (".xlsx", ".xlsm")}
        warnings = {"description": "A line for each, percent-encoded.", "schema": _TEXT}
        answer = {
            "description": f"The workbook, or with Accept: {JSON} the result.",
            "headers": {WARNINGS_HEADER: warnings},
            "content": workbooks | _json_content({"anyOf": results}),
        }
        return _post_path(job.name, job.purpose, settings_of_command(job), answer)

    column = _object_schema(header=_TEXT, read_as=_TEXT, sheet=_TEXT)
    reading = _object_schema(
        players=_array_schema(_object_schema(name=_TEXT)),
        columns=_array_schema(column),
        **_doubt_schemas(),
        warnings=_array_schema(_TEXT),
        notes=_array_schema(_TEXT),
    )
    checked = {"description": "How it was read.", "content": _json_content(reading)}
    settings = [
        setting
        for setting in settings_of()
        if setting.name != "method" and setting.section != PLAYOFFS
    ]
    return {
        "openapi": "3.1.0",
        "info": {"title": "Team Sorter", "version": __version__},
        "servers": [{"url": "."}],
        "paths": {
            **{f"/api/{job.name}": job_path(job) for job in JOBS},
            "/api/check": _post_path("check", "Show how a file is read.", settings, checked),
            "/api/requests/{ticket}": _ticket_path(),
        },
        "components": {
            "schemas": schemas["$defs"]
            | {"Refusal": _object_schema(error=_TEXT, **_doubt_schemas())}
        },
    }


def _result_models(job: AnyJob) -> list[type[JobResult]]:
    """Return the result classes of a job, and of any job that may be run in its place.

    They are taken from the return type of `read` in each job's module.
    """
    modules = (import_module(other.module) for other in JOBS if job in (other, other.stands_in_for))
    promised = (get_args(get_type_hints(module.read)["return"])[0] for module in modules)
    return [model for result_type in promised for model in get_args(result_type) or [result_type]]


def _post_path(name: str, summary: str, settings: list[Setting], answer: Schema) -> Schema:
    """Return the OpenAPI path of a POST that takes a file and these settings as a form.

    `answer` describes its successful response.
    """
    fields = {
        setting.flag_name: _field_schema(setting)
        for setting in settings
        if setting.name not in SHARING_ONLY
    }
    fields[FILE] = _BYTES | {"description": "A workbook, a .csv or a list of names."}
    fields[PREVIOUS] = _BYTES | {"description": "A workbook with results to carry on from."}
    form = {
        "type": "object",
        "properties": fields,
        "required": [FILE],
        "additionalProperties": False,
    }
    about = "Any text that nobody could guess, by which to follow the request and to stop it."
    ticket = {"name": TICKET_HEADER, "in": "header", "description": about, "schema": _TEXT}
    operation = {
        "operationId": name,
        "summary": summary,
        "parameters": [ticket],
        "requestBody": {"required": True, "content": {"multipart/form-data": {"schema": form}}},
        "responses": {
            "200": answer,
            **{code: _error_response(why) for code, why in _REFUSALS.items()},
        },
    }
    return {"post": operation}


def _ticket_path() -> Schema:
    """Return the OpenAPI path by which a request is followed or stopped."""
    done = _object_schema(done={"type": ["number", "null"]})
    about = "The share that is done of the most work that it may take, or null while it waits."
    responses = {
        "200": {"description": about, "content": _json_content(done)},
        "404": _error_response("No request with that ticket is under way."),
    }
    return {
        "parameters": [{"name": "ticket", "in": "path", "required": True, "schema": _TEXT}],
        "get": {"operationId": "progress", "summary": "How far it is.", "responses": responses},
        "delete": {
            "operationId": "stop",
            "summary": "End the search. The request is answered with the best so far.",
            "responses": responses,
        },
    }


def _field_schema(setting: Setting) -> Schema:
    """Return the JSON schema of the form field for a setting."""
    schema: Schema
    match setting.kind:
        case WholeRange(least, most):
            schema = {"type": "integer", "minimum": least, "maximum": most}
        case Amount(least, most):
            schema = {"type": "number", "minimum": least, "maximum": most}
        case Choice(options):
            schema = {"type": "string", "enum": list(options)}
        case YesNo():
            schema = {"type": "boolean"}
        case Day():
            schema = {"type": "string", "format": "date"}
        case Texts():
            schema = _array_schema(_TEXT)
        case _:
            schema = _TEXT
    return schema | {"title": setting.label, "description": setting.full_help}


def _doubt_schemas() -> dict[str, Schema]:
    """Return the JSON schemas of the properties `questions` and `problems`."""
    choice = _object_schema(text=_TEXT, flags=_array_schema(_TEXT))
    flag = {"type": "boolean"}
    question = _object_schema(
        text=_TEXT, place=_TEXT, stops=flag, has_default=flag, choices=_array_schema(choice)
    )
    return {"questions": _array_schema(question), "problems": _array_schema(_TEXT)}


def _error_response(why: str) -> Schema:
    """Return the OpenAPI description of an error response."""
    return {"description": why, "content": _json_content({"$ref": "#/components/schemas/Refusal"})}


def _json_content(schema: Schema) -> Schema:
    """Return the OpenAPI content entry for a JSON body with this schema."""
    return {JSON: {"schema": schema}}


def _object_schema(**properties: Schema) -> Schema:
    """Return the JSON schema of an object that must have all of these properties."""
    return {"type": "object", "properties": properties, "required": list(properties)}


def _array_schema(items: Schema) -> Schema:
    """Return the JSON schema of an array whose items have this schema."""
    return {"type": "array", "items": items}
