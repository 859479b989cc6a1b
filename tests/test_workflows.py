"""What actionlint does not check of the GitHub workflows."""

import re
from pathlib import Path

WORKFLOWS = Path(__file__).parents[1] / ".github" / "workflows"
LAST_ON_NODE_20 = {"checkout": 4, "setup-python": 5, "upload-artifact": 4, "deploy-pages": 4}


def test_the_site_is_tested_before_it_is_published():
    steps = (WORKFLOWS / "site.yml").read_text()
    assert steps.index("make test-site") < steps.index("upload-pages-artifact")


def test_no_action_of_githubs_own_is_a_node_20_release():
    texts = "".join(file.read_text() for file in WORKFLOWS.glob("*.yml"))
    used = re.findall(r"actions/([\w-]+)@v(\d+)", texts)
    assert {name for name, _ in used} >= LAST_ON_NODE_20.keys()
    assert [name for name, major in used if int(major) <= LAST_ON_NODE_20.get(name, 0)] == []
