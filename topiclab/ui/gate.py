"""What stands before every route of a shared server: the visitor's cookie, and the class code."""

import hmac
import math
import re
import secrets
from urllib.parse import parse_qsl, quote

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from topiclab.report.html import render
from topiclab.translations import LANGUAGES, speaking, t
from topiclab.workspace import admission
from topiclab.workspace.classroom import is_shared

COOKIE, TICKET = "topiclab_visitor", "topiclab_ticket"
SECRET = re.compile(r"[0-9a-f]{64}")
WAY_BACK = "way-back"
_YEAR = 365 * 24 * 3600
_LONGEST_FORM = 4096


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app, self._guesses = app, admission.Guesses()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or not is_shared() or scope["path"] == "/_stcore/health":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        if scope["type"] == "websocket":
            answer = self._app if _is_admitted(connection) else WebSocketClose()
            return await answer(scope, receive, send)
        if scope["method"] == "GET":
            send = _renewing(connection, send)
        if _is_admitted(connection) and not _wants_way_back(connection):
            return await self._app(scope, receive, send)
        with speaking(_language(connection)):
            response = await self._answer(Request(scope, receive))
        return await response(scope, receive, send)

    async def _answer(self, request: Request) -> Response:
        if request.method == "GET":
            return _form(request, status=200 if _is_admitted(request) else 401)
        if request.method != "POST" or (fields := await _fields(request)) is None:
            return Response(status_code=403)
        # A form on another site is sent without the cookie, so it cannot swap anyone's shelf.
        if (secret := _secret(request)) is None:
            return _form(request, t("Allow cookies for this server, and reload the page."))
        address = request.client.host if request.client else ""
        if seconds := math.ceil(self._guesses.wait(address)):
            return _form(request, t("Too many wrong tries. Wait {n} seconds.", n=seconds), 429)
        code, key = fields.get("code", ""), fields.get("key", "").strip()
        if not (_is_admitted(request) or admission.same_code(code, admission.class_code())):
            self._guesses.wrong(address)
            return _form(request, t("That is not the class code."))
        if key and (secret := admission.secret_for_key(key)) is None:
            self._guesses.wrong(address)
            return _form(request, t("No projects on this server have that key."), code=code)
        page = "" if _wants_way_back(request) else quote(request.url.path.rpartition("/")[2])
        response = RedirectResponse(f"./{page}?{request.url.query}".rstrip("?"), 303)
        _set_cookie(response, request, COOKIE, secret)
        _set_cookie(response, request, TICKET, admission.ticket(secret))
        return response


def _secret(connection: HTTPConnection) -> str | None:
    secret = connection.cookies.get(COOKIE, "")
    return secret if SECRET.fullmatch(secret) else None


def _is_admitted(connection: HTTPConnection) -> bool:
    if not admission.class_code():
        return True
    secret, shown = _secret(connection), connection.cookies.get(TICKET, "")
    if secret is None or not shown.isascii():
        return False
    return hmac.compare_digest(shown, admission.ticket(secret))


def _wants_way_back(connection: HTTPConnection) -> bool:
    return connection.url.path.endswith(f"/{WAY_BACK}")


def _language(connection: HTTPConnection) -> str:
    if (chosen := connection.query_params.get("lang", "")) in LANGUAGES:
        return chosen
    return "zh" if connection.headers.get("accept-language", "").lower().startswith("zh") else "en"


async def _fields(request: Request) -> dict[str, str] | None:
    """None for a body that is too long to be the form."""
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > _LONGEST_FORM:
            return None
    return dict(parse_qsl(body.decode("utf-8", "replace")))


def _form(request: Request, error: str = "", status: int = 401, code: str = "") -> Response:
    asks_code = not _is_admitted(request)
    page = render(
        "gate.html",
        error=error,
        code=code,
        code_label=t("Class code") if asks_code else "",
        key_label=t("Your key, to get back to earlier projects"),
        key_first=not asks_code or bool(code),
        button=t("Enter"),
    )
    return HTMLResponse(page, status)


def _renewing(connection: HTTPConnection, send: Send) -> Send:
    """With each page, gives the browser its random secret, or renews it."""

    async def renew(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            if headers.get("content-type", "").startswith("text/html"):
                cookie = Response()
                secret = _secret(connection) or secrets.token_hex(32)
                _set_cookie(cookie, connection, COOKIE, secret)
                headers.append("Set-Cookie", cookie.headers["Set-Cookie"])
                headers["Cache-Control"] = "private, no-store"
        await send(message)

    return renew


def _set_cookie(response: Response, connection: HTTPConnection, name: str, value: str) -> None:
    secure = connection.url.scheme == "https"
    response.set_cookie(name, value, _YEAR, httponly=True, samesite="lax", secure=secure)
