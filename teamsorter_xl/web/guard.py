"""Keep other sites from using the server through somebody's browser."""

from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from teamsorter_xl.web.messages import Reply

_ON_EVERY_REPLY = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_BEHIND_A_PROXY = "If this server is behind a proxy, start it with --public-name."


def is_loopback(host: str) -> bool:
    """Return whether the host is `localhost` or a loopback address."""
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host.lower() == "localhost"


def response_of(reply: Reply) -> Response:
    """Return a worker's reply as a Starlette response."""
    return Response(reply.body, reply.status, reply.headers)


class OriginGuard:
    """This middleware refuses requests from other sites, and adds security headers.

    `public_name` is the name that browsers know the server by, behind a proxy.
    """

    def __init__(self, app: ASGIApp, host: str, public_name: str | None) -> None:
        self._app, self._is_local = app, is_loopback(host)
        self._public = _host_and_port(f"//{public_name.split('//')[-1]}") if public_name else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_ON_EVERY_REPLY)
            await send(message)

        app = self._app
        if scope["type"] == "http" and (why := self._reason_to_refuse(scope)):
            app = response_of(Reply.refusal(HTTPStatus.FORBIDDEN, f"{why} {_BEHIND_A_PROXY}"))
        await app(scope, receive, with_headers)

    def _reason_to_refuse(self, scope: Scope) -> str:
        """Return why a request's host or origin is refused, or "" if it is allowed."""
        headers = Headers(scope=scope)
        host = _host_and_port(f"//{headers.get('host', '')}")
        is_public = self._public is not None and host[0] == self._public[0]
        # Another site can point a name of its own at 127.0.0.1.
        if self._is_local and not (is_loopback(host[0]) or is_public):
            return "This server does not answer to that name."
        if "origin" in headers:
            is_foreign = _host_and_port(headers["origin"]) not in (host, self._public)
        else:  # a link to the page may be followed from anywhere
            is_a_link = scope["method"] == "GET" and headers.get("sec-fetch-mode") == "navigate"
            is_foreign = (
                headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_a_link
            )
        return "Another site's page may not use this server." if is_foreign else ""


def _host_and_port(url: str) -> tuple[str, int | None]:
    """Return a URL's host and any port. An invalid URL gives a pair that matches no site."""
    with suppress(ValueError):
        if (parts := urlsplit(url)).hostname and "@" not in parts.netloc:
            return parts.hostname, parts.port
    return f"not {url}", None
