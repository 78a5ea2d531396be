"""The sign-in page. It is plain HTML, so no Streamlit session exists before somebody is let in."""

from importlib.resources import files
from urllib.parse import parse_qsl, quote, unquote, urlencode

import streamlit as st
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from semtopic.ui.server import oidc, token

RETURN_COOKIE = "semtopic-return"
_FORM_BYTES = 16_384


def route(name: str = "") -> str:
    """The path of one of the server's routes, beneath `server.baseUrlPath`."""
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/{name}" if base else f"/{name}"


def invite(request: Request) -> Response:
    """Ask a stranger to sign in, and then to go on to the page that they asked for."""
    destination = _address_without_token(request)
    if not oidc.configured():
        return _page(next=destination, ask_token=True)
    if user := oidc.claims(request.cookies):
        problem = (
            f"{user.get('email') or user.get('sub')} is not on this server's allow-list, or is "
            "not a verified address. Ask whoever runs the server."
        )
        return _page(403, problem=problem, links={"Sign out": route("auth/logout")})
    links = {
        "Sign in" if provider == "default" else f"Sign in with {provider}": link
        for provider, link in oidc.login_links().items()
    }
    response = _page(links=links)
    set_cookie(response, request, RETURN_COOKIE, quote(destination, safe=""), seconds=600)
    return response


def resume(request: Request) -> Response:
    """Streamlit's login ends on the first page: go on to the one that was asked for."""
    response = _redirect(unquote(request.cookies[RETURN_COOKIE]))
    response.delete_cookie(RETURN_COOKIE, route())
    return response


def follow_token_link(request: Request, name: str | None) -> Response:
    """Take the token out of the address, so that it is in no link that gets shared."""
    response = _redirect(_address_without_token(request))
    if name is None and not oidc.configured() and token.is_right(request.query_params["token"]):
        _remember(response, request, "")
    return response


async def answer_form(request: Request, name: str | None) -> Response:
    """Sign in with the token; somebody who is signed in as `name` may change their name."""
    if request.method != "POST":
        return _page(200, next=route(), name=name or "", ask_token=name is None)
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _FORM_BYTES:
            return Response(status_code=413)
    form = dict(parse_qsl(body.decode(errors="replace")))
    destination, new_name = form.get("next", ""), " ".join(form.get("name", "").split())[:60]
    if name is None and not token.is_right(form.get("token", "")):
        problem = "That is not this server's access token."
        return _page(problem=problem, next=destination, name=new_name, ask_token=True)
    response = _redirect(destination)
    _remember(response, request, new_name)
    return response


def sign_out() -> Response:
    response = _redirect(route("auth/logout") if oidc.configured() else route())
    response.delete_cookie(token.cookie_name(), route())
    return response


def set_cookie(
    response: Response, request: HTTPConnection, name: str, value: str, *, seconds: int
) -> None:
    """A cookie that scripts cannot read, and that stays on TLS if it came that way."""
    secure = "https" in (request.scope["scheme"], request.headers.get("x-forwarded-proto"))
    response.set_cookie(name, value, seconds, path=route(), secure=secure, httponly=True)


def _remember(response: Response, request: Request, name: str) -> None:
    cookie = token.cookie_for(name)
    set_cookie(response, request, token.cookie_name(), cookie, seconds=token.COOKIE_SECONDS)


def _address_without_token(request: Request) -> str:
    query = urlencode([pair for pair in request.query_params.multi_items() if pair[0] != "token"])
    return quote(request.scope["path"]) + (f"?{query}" if query else "")


def _redirect(destination: str) -> Response:
    # Browsers read "//host" as another site. RedirectResponse escapes backslashes and tabs.
    on_this_server = destination.startswith(route()) and not destination.startswith("//")
    return RedirectResponse(destination if on_this_server else route(), status_code=303)


def _page(status: int = 401, *, links: dict[str, str] | None = None, **fields: object) -> Response:
    import jinja2

    source = files(__package__).joinpath("sign_in.html").read_text(encoding="utf-8")
    page = jinja2.Template(source, autoescape=True)
    html = page.render(action=route("sign-in"), links=links, **fields)
    return HTMLResponse(html, status, {"Cache-Control": "no-store"})
