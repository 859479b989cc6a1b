"""A real Dask scheduler and real workers, each in its own process, on loopback.

They are set up by the manual's own commands.
"""

import json
import os
import re
import shlex
import signal
import socket
import ssl
import subprocess
import sys
import time
from importlib import metadata
from pathlib import Path
from random import Random
from textwrap import dedent

import psutil
import pytest

from calabresella.analysis.batches import cluster
from calabresella.analysis.batches.batch import solve_many
from calabresella.analysis.batches.workers import Workers
from calabresella.game import PACK, Deal, Hand

distributed = pytest.importorskip("distributed")

MANUAL = (Path(__file__).parents[3] / "docs/many-deals.md").read_text()
PATIENCE = 60


def from_the_manual(start, port=0):
    [line] = re.findall(rf"^ +({start} .*)", MANUAL, re.MULTILINE)
    line = re.sub("SCHEDULER|WORKER", "127.0.0.1", line).replace("8786", str(port))
    return shlex.split(line)


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        subprocess.run(from_the_manual("openssl"), cwd=folder, check=True, capture_output=True)
        settings = re.search(r"```yaml\n(.*?) *```", MANUAL, re.DOTALL)[1]
        (folder / "dask.yaml").write_text(dedent(settings))
        file = folder / "scheduler.json"
        command = [*from_the_manual("dask scheduler"), "--scheduler-file", file]
        self.scheduler = self.start(*command, stderr=subprocess.DEVNULL)
        until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.port = int(self.address.rpartition(":")[2])

    def start(self, *args, env=(), **streams):
        env = os.environ | {"DASK_CONFIG": "dask.yaml"} | dict(env)
        command = [sys.executable, "-m", *args]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, env=env, **streams))
        return self.processes[-1]

    def worker(self, name, nanny="--no-nanny", env=()):
        options = ["--name", name, "--nworkers", "1", nanny, "--local-directory", self.folder]
        command = [*from_the_manual("dask worker", self.port), *options]
        return self.start(*command, env=env, stderr=subprocess.DEVNULL)

    def client(self):
        return distributed.Client(self.address, set_as_default=False)

    def solve_standard_input(self):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        args = ["solve", "--file", "-", "--json", "--scheduler", self.address]
        return self.start("calabresella", *args, text=True, **pipes)

    def close(self):
        for process in self.processes:
            with process:
                if process.poll() is None:
                    for child in psutil.Process(process.pid).children(recursive=True):
                        child.kill()
                process.kill()


@pytest.fixture
def dask(tmp_path, monkeypatch):
    from dask import config

    running = Cluster(tmp_path)
    monkeypatch.chdir(tmp_path)
    settings = config.merge(config.config, config.collect([str(tmp_path / "dask.yaml")], env={}))
    with config.set({"distributed.comm": settings["distributed"]["comm"]}):
        yield running
    running.close()


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def endings(count):
    shuffles = (Random(number).sample(PACK, 18) for number in range(count))
    return [f"{Deal((Hand(c[:6]), Hand(c[6:12]), Hand(c[12:])))}\n" for c in shuffles]


def send(job, lines):
    job.stdin.writelines(lines)
    job.stdin.flush()


@pytest.mark.slow
def test_the_manuals_cluster_listens_on_one_address_and_admits_only_its_key(dask):
    worker = dask.worker("only", "--nanny")
    with dask.client() as client:
        client.wait_for_workers(1, timeout=PATIENCE)
        [(address, about)] = client.scheduler_info()["workers"].items()
    ours = [psutil.Process(process.pid) for process in (dask.scheduler, worker)]
    sockets = [one for process in ours + ours[1].children() for one in process.net_connections()]
    assert {one.laddr.ip for one in sockets if one.status == "LISTEN"} == {"127.0.0.1"}

    keyless = ssl.create_default_context(cafile=dask.folder / "cert.pem")
    keyless.check_hostname = False
    for door in (dask.address, address, about["nanny"]):
        assert door.startswith("tls://127.0.0.1:")
        with (
            socket.create_connection(("127.0.0.1", int(door.rpartition(":")[2])), PATIENCE) as line,
            pytest.raises(ssl.SSLError, match="CERTIFICATE_REQUIRED"),
            keyless.wrap_socket(line) as secure,
        ):
            secure.recv(1)

    here = solve_many(endings(3), soloist_index=[0, 1, 2], jobs=1)
    there = solve_many(endings(3), soloist_index=[0, 1, 2], scheduler=dask.address)
    assert there.points.tolist() == here.points.tolist()


@pytest.mark.slow
@pytest.mark.parametrize("module", [None, "VERSION = '0.0.1'"], ids=["no such module", "older"])
def test_a_worker_of_another_version_is_refused_whenever_it_joins(dask, module):
    old = dask.folder / "old"
    file = old / (cluster.__name__.replace(".", "/") + ".py")
    file.parent.mkdir(parents=True)
    (old / "calabresella/__init__.py").touch()
    if module:
        file.write_text(module)
    current, under_way = dask.worker("current"), dask.solve_standard_input()
    send(under_way, endings(5))
    assert "points" in json.loads(under_way.stdout.readline())
    dask.worker("old", env={"PYTHONPATH": str(old)})
    with dask.client() as client:
        client.wait_for_workers(2, timeout=PATIENCE)
    with pytest.raises(cluster.ClusterError, match="version"):
        list(Workers(scheduler=dask.address).map(max, []))
    current.kill()
    _, message = under_way.communicate("".join(endings(5)), PATIENCE)
    assert (under_way.returncode, message.count("\n")) == (2, 1)
    assert metadata.version("calabresella") in message


@pytest.mark.slow
def test_losing_a_worker_changes_nothing_in_the_output(dask, run):
    lines = endings(40)
    lines[25] = "3A7.K54.2QJ.A65 2K6.3A7.K76.3K4\n"
    doomed, _ = dask.worker("doomed"), dask.worker("survivor")
    with dask.client() as client:
        client.wait_for_workers(2, timeout=PATIENCE)
        workers = client.scheduler_info()["workers"]
        address = next(address for address in workers if workers[address]["name"] == "doomed")
        job = dask.solve_standard_input()
        send(job, lines[:10])
        early = [job.stdout.readline() for _ in range(5)]
        # Frozen first, so that it is sure to die with work in hand.
        doomed.send_signal(signal.SIGSTOP)
        send(job, lines[10:])
        until(lambda: client.processing()[address])
        doomed.kill()
    job.stdin.close()
    local = run("solve", "--file", "-", "--json", input="".join(lines))
    assert "".join(early) + job.stdout.read() == local.stdout
    assert local.stdout.count("\n") == 40
    assert (job.wait(PATIENCE), job.stderr.read()) == (1, local.stderr)

    generate = ["puzzle", "generate", "--count", 2, "--seed", 1, "--tricks", 3, "--out"]
    here, there = dask.folder / "here.jsonl", dask.folder / "there.jsonl"
    assert run(*generate, here).exit_code == 0
    assert run(*generate, there, "--scheduler", dask.address).exit_code == 0
    assert there.read_text() == here.read_text()


@pytest.mark.slow
def test_a_scheduler_without_workers_or_that_goes_away_is_named(dask, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "_SECONDS_FOR_A_WORKER", 0.1)
        with pytest.raises(cluster.ClusterError, match="has no workers"):
            list(Workers(scheduler=dask.address).map(max, [1]))

    dask.worker("only")
    interrupted, abandoned = dask.solve_standard_input(), dask.solve_standard_input()
    for job in (interrupted, abandoned):
        send(job, endings(5))
        assert "points" in json.loads(job.stdout.readline())
    interrupted.send_signal(signal.SIGINT)
    assert (interrupted.wait(PATIENCE), interrupted.stderr.read()) == (130, "")

    dask.scheduler.kill()
    _, message = abandoned.communicate("".join(endings(5)), PATIENCE)
    assert abandoned.returncode == 2
    assert message.startswith(f"Error: the scheduler at {dask.address} went away")
    assert message.count("\n") == 1, message


@pytest.mark.parametrize(
    "address", ["tcp://127.0.0.1:{}", "tls://127.0.0.1:{}", "pigeon://127.0.0.1:{}", " "]
)
def test_an_address_where_nothing_answers_is_refused(address, run, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = address.format(deaf.getsockname()[1])
        result = run("solve", "--file", "-", "--scheduler", address, input=endings(1)[0])
    assert (result.exit_code, result.stdout) == (2, "")
    assert address in result.stderr
    assert "dask scheduler" in result.stderr


def test_without_dask_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(cluster.ClusterError, match=r"calabresella\[cluster\]"):
        list(Workers(scheduler="unused").map(max, [1]))
