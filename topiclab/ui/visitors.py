"""Who may use this server, and telling visitors apart in shared mode."""

import re
import secrets

import streamlit as st
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import Response

from topiclab.errors import TopicLabError
from topiclab.workspace.classroom import check_private, is_shared, visitor_folder
from topiclab.workspace.home import home
from topiclab.workspace.project import Shelf

COOKIE = "topiclab_visitor"
_SECRET = re.compile(r"[0-9a-f]{64}")
_YEAR = 365 * 24 * 3600


class VisitorCookie(BaseHTTPMiddleware):
    """With each page, gives the browser its random secret, or renews it."""

    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        response = await call_next(request)
        if is_shared() and response.headers.get("content-type", "").startswith("text/html"):
            secret = request.cookies.get(COOKIE, "")
            secret = secret if _SECRET.fullmatch(secret) else secrets.token_hex(32)
            secure = request.url.scheme == "https"
            response.set_cookie(COOKIE, secret, _YEAR, httponly=True, samesite="lax", secure=secure)
            response.headers["Cache-Control"] = "private, no-store"
        return response


def shelf() -> Shelf:
    """The projects of whoever is at this browser."""
    if not is_shared():
        check_private(st.get_option("server.address") or "0.0.0.0")
        return Shelf(home() / "projects")
    if not _SECRET.fullmatch(secret := st.context.cookies.get(COOKIE, "")):
        raise TopicLabError(
            "This server keeps each visitor's projects apart with a cookie."
            " Allow cookies for it, and reload the page."
        )
    return Shelf(visitor_folder(secret))
