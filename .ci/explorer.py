"""The installed server sends each page with its cards, its scripts and their libraries."""

import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

from calabresella.web.api.pages import PAGES

command = [sys.executable, "-m", "calabresella", "serve", "--port", "0"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        address = re.search(r"http://\S+", server.stdout.readline())[0]
        for page, script in PAGES.items():
            path = "" if page == "home" else page
            html = build_opener(ProxyHandler({})).open(address + path).read().decode()
            assert "<svg" in html, page
            assert all(re.search(f'"{name}": ?"data:', html) for name in (script, "preact")), page
    finally:
        server.terminate()
