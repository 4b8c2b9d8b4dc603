"""Whose projects a tab may see, and in shared mode how its visitor gets back to them."""

import streamlit as st

from topiclab.errors import TopicLabError
from topiclab.translations import language, t
from topiclab.ui.gate import COOKIE, SECRET, WAY_BACK
from topiclab.workspace import server
from topiclab.workspace.admission import visitor_folder, visitor_key
from topiclab.workspace.classroom import MB, check_private, is_shared, used_bytes
from topiclab.workspace.home import home
from topiclab.workspace.project import Shelf


def shelf() -> Shelf:
    """The projects of whoever is at this browser."""
    if not is_shared():
        check_private(st.get_option("server.address") or "0.0.0.0")
        return Shelf(home() / "projects")
    if not SECRET.fullmatch(secret := st.context.cookies.get(COOKIE, "")):
        raise TopicLabError(
            "This server keeps each visitor's projects apart with a cookie."
            " Allow cookies for it, and reload the page."
        )
    return Shelf(visitor_folder(secret))


def way_back() -> None:
    """For the sidebar: the visitor's key and disk space, and where to give an earlier key."""
    if not is_shared():
        return
    folder, quota = shelf().folder, server.options().quota
    with st.popover(t("Keep your key"), icon=":material/key:", width="stretch"):
        if folder.exists():
            st.write(
                t(
                    "Write this key down. It opens your projects in another browser, or after"
                    " cookies are cleared. Whoever has it can read and delete them."
                )
            )
            st.code(visitor_key(folder), None)
        else:
            st.write(t("Your key appears here once you have a project."))
        if quota:
            used = used_bytes(folder) / MB
            st.caption(t("You are using {used:,.0f} of {quota:,} MB.", used=used, quota=quota))
        label = t("Enter an earlier key")
        st.html(f'<a href="{WAY_BACK}?lang={language.get()}">{label}</a>')
