import subprocess
import sys
import zipfile
from pathlib import Path

import psutil
from playwright.sync_api import expect

from tests.browser.dashboard import Dashboard, Server
from tests.planted import themed_table

ROOT = Path(__file__).parents[2]


def test_the_wheel_serves_the_dashboard_from_any_folder(browser, tmp_path):
    site, build = tmp_path / "site packages", [sys.executable, "-m", "hatchling", "build"]
    subprocess.run([*build, "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(site)
    assert "topiclab.cli:main" in next(site.glob("*.dist-info/entry_points.txt")).read_text("utf-8")
    assert (site / "topiclab/dashboard/.streamlit/config.toml").exists()
    (site / "topiclab/dashboard/pages/compare.py").write_text(
        "import streamlit\nstreamlit.title('W')"
    )

    server = Server(tmp_path / "家", folder=tmp_path, PYTHONPATH=str(site))
    with server, Dashboard(browser, server, "zh-CN") as dashboard:
        listening = psutil.Process(server.process.pid).net_connections()
        assert {each.laddr.ip for each in listening} == {"127.0.0.1"}
        expect(dashboard.open("compare").get_by_role("heading", level=1)).to_have_text("W")
        page = dashboard.open("topics", server.project(themed_table("zh"), k=4))
        expect(page.frame_locator("iframe").locator("circle.dot")).to_have_count(4)
