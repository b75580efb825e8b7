"""Who may ask: a page from this server, opened by the URL that it printed."""

import ipaddress
import re
import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'self'; "
    "form-action 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """The token is in the query of the page, and is the first part of every other path.

    A cookie would do less well, as browsers send it to every port of a host.
    """

    def __init__(self, app: ASGIApp, token: str, name: str, address: str) -> None:
        self._app, self._token = app, token.encode()
        self._names, self._is_public = {name.lower(), "localhost"}, not is_loopback(address)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(Request(scope))
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(scope, receive, send_with_headers)

    def _refusal(self, request: Request) -> str:
        host, path = request.headers.get("host", ""), request.scope["path"]
        if not self._is_ours(re.sub(r":[0-9]+$", "", host).strip("[]").lower()):
            return "This server does not answer to that host name."
        if request.headers.get("origin") not in (None, f"http://{host}"):
            return "This server does not answer other sites."
        token = request.query_params.get("token", "") if path == "/" else path[1:].partition("/")[0]
        if not secrets.compare_digest(token.encode(errors="replace"), self._token):
            return "Open the URL that wb serve printed. Its token is new at each start."
        return ""

    def _is_ours(self, name: str) -> bool:
        """Another site can point its name at this machine, but it cannot own a bare address."""
        try:
            return ipaddress.ip_address(name).is_loopback or self._is_public
        except ValueError:
            return name in self._names


def is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback
