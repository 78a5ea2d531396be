"""The ASGI middleware through which every request passes: pages, socket, downloads and uploads."""

import secrets
from functools import partial
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from semtopic.runtime.settings import demo_mode
from semtopic.ui.server import oidc, policy, sign_in, token

BROWSER_COOKIE = "semtopic-browser"
_FOREIGN_HOST = (
    "This semtopic answers only to localhost. To serve it under another name, set "
    "SEMTOPIC_PUBLIC_URL; visitors will then sign in."
)


class Gate:
    """Answers for itself unless the visitor may come in."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer: ASGIApp | None = None
        if scope["type"] == "websocket":
            answer = _check_socket(HTTPConnection(scope))
        elif scope["type"] == "http":
            request = Request(scope, receive)
            answer = await _check_request(request)
            send = partial(_send_with_headers, request, send)
        await (answer or self._app)(scope, receive, send)


def _check_socket(socket: HTTPConnection) -> WebSocketClose | None:
    headers, remote = socket.headers, _is_remote(socket)
    foreign = policy.is_foreign_host(headers, remote=remote) or policy.is_foreign_origin(headers)
    if foreign or policy.visitor_name(headers, socket.cookies, remote=remote) is None:
        return WebSocketClose(1008)
    # Given an origin that differs from the host, Streamlit asks the internet for its own address.
    if "origin" in headers:
        MutableHeaders(scope=socket.scope)["host"] = urlsplit(headers["origin"]).netloc
    return None


async def _check_request(request: Request) -> Response | None:
    headers, remote = request.headers, _is_remote(request)
    path = request.scope["path"].removeprefix(sign_in.route())
    reading = request.method in ("GET", "HEAD")
    if policy.is_foreign_host(headers, remote=remote):
        return PlainTextResponse(_FOREIGN_HOST, 403)
    if not reading and policy.is_foreign_origin(headers):
        return PlainTextResponse("Requests from other sites are refused.", 403)
    if path == "_stcore/health" or (path in oidc.ROUTES and oidc.configured()):
        return None
    if demo_mode() and not reading:
        return PlainTextResponse("This demo takes no uploads.", 403)
    name = policy.visitor_name(headers, request.cookies, remote=remote)
    if path == "sign-in" and not oidc.configured():
        return await sign_in.answer_form(request, name)
    if path == "sign-out":
        return sign_in.sign_out()
    if "token" in request.query_params:
        return sign_in.follow_token_link(request, name)
    if name is None:
        return sign_in.invite(request) if _is_page(request) else PlainTextResponse("Sign in.", 401)
    if sign_in.RETURN_COOKIE in request.cookies and request.scope["path"] == sign_in.route():
        return sign_in.resume(request)
    return None


def _is_remote(connection: HTTPConnection) -> bool:
    """The socket knows better than the settings, as under `uvicorn app:app --host 0.0.0.0`."""
    ends = (connection.scope.get("client"), connection.scope.get("server"))
    return not all(end and policy.is_loopback(end[0]) for end in ends)


def _is_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "")


async def _send_with_headers(request: Request, send: Send, message: Message) -> None:
    if message["type"] == "http.response.start":
        headers = MutableHeaders(scope=message)
        headers["Referrer-Policy"] = "same-origin"
        headers["X-Content-Type-Options"] = "nosniff"
        if not demo_mode():
            headers["X-Frame-Options"] = "SAMEORIGIN"
        if request.scope["path"].startswith(sign_in.route("media/")):
            headers["Cache-Control"] = "private, no-store"
        if _is_page(request) and BROWSER_COOKIE not in request.cookies:
            # It grants nothing: it tells the queue that a refreshed tab is the same person.
            carrier, browser = Response(), secrets.token_hex(16)
            sign_in.set_cookie(
                carrier, request, BROWSER_COOKIE, browser, seconds=token.COOKIE_SECONDS
            )
            headers.append("set-cookie", carrier.headers["set-cookie"])
    await send(message)
