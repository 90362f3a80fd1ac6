"""The manual's workflow, replayed step by step in a git repository."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import enumcat
from support import ROOT, program, write_files

pytestmark = pytest.mark.slow


def git(*arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    command = [program("git"), *identity, *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


class Runner:
    """What GitHub's runner does, as far as the workflow uses it."""

    def __init__(self, temp):
        self.temp = temp
        self.context = {}
        self.actions = []
        self.failed = False

    def replay(self):
        manual = (ROOT / "docs/refresh.md").read_text(encoding="utf-8")
        workflow = yaml.safe_load(re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])
        for step in workflow["jobs"]["refresh"]["steps"]:
            if self.failed or not self.holds(step.get("if")):
                continue
            if "uses" in step:
                self.use(step["uses"].partition("@")[0], step.get("with"))
            elif not step["run"].startswith("pip "):
                self.run(step)
        return self

    def holds(self, condition):
        terms = re.findall(r"(\S+) (==|!=) '(\w+)'", condition or "")
        return not terms or any((self.context[n] == text) == (op == "==") for n, op, text in terms)

    def use(self, action, inputs):
        self.actions.append(action)
        if action.endswith("create-pull-request"):  # It commits to its branch, and goes back.
            git("switch", "-c", inputs["branch"])
            git("add", inputs["add-paths"])
            git("commit", "--allow-empty", "-m", inputs["commit-message"])
            git("switch", "-")

    def run(self, step):
        output = self.temp / "output"
        output.write_text("")
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        variables = {"RUNNER_TEMP": str(self.temp), "GITHUB_OUTPUT": str(output), "PATH": path}
        code = subprocess.call([program("bash"), "-ec", step["run"]], env=os.environ | variables)
        self.failed = bool(code) and not step.get("continue-on-error")
        self.context[f"steps.{step.get('id')}.outcome"] = "failure" if code else "success"
        for name, value in (line.split("=") for line in output.read_text().splitlines()):
            self.context[f"steps.{step['id']}.outputs.{name}"] = value


@pytest.fixture
def publish(tmp_path_factory, serve):
    server = serve(tmp_path_factory.mktemp("www"))

    def replace(fast):
        code = f"enum cam_mode {{ CAM_MODE_SLOW = 0, CAM_MODE_FAST = {fast} }};"
        write_files(server.folder, {"index.html": f"<html><pre>{code}</pre></html>"})

    replace(1)
    config = f'[library.cam]\nsource = "{server.url}"\nbindings = "cam.py"\n'
    write_files(Path(), {"enumcat.toml": config, "cam.py": "CAM_MODE_SLOW = 0\nCAM_MODE_FAST = 1"})
    enumcat.refresh()
    git("init")
    git("add", ".")
    git("commit", "-m", "Start")
    return replace


def test_an_unchanged_night_passes(publish, tmp_path_factory):
    assert not Runner(tmp_path_factory.mktemp("runner")).replay().failed


def test_a_shifted_value_fails_the_check_and_opens_a_pull_request(publish, tmp_path_factory):
    publish(2)
    runner = Runner(tmp_path_factory.mktemp("runner")).replay()
    assert runner.failed
    assert runner.context["steps.check.outcome"] == "failure"
    assert "actions/cache/save" in runner.actions
    assert "output/cam/latest.json" in git("diff", "--name-only", "HEAD", "enumcat/refresh")
    assert "`cam.py:2`" in (runner.temp / "changes.md").read_text(encoding="utf-8")
