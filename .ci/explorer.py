"""The installed explorer serves its two pages."""

import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

command = [sys.executable, "-m", "calabresella", "serve", "--port", "0"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
    try:
        address = re.search(r"http://\S+", server.stdout.readline())[0]
        for page in ("", "train"):
            assert b"<svg" in build_opener(ProxyHandler({})).open(address + page).read()
    finally:
        server.terminate()
