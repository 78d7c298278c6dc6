import json
import socket
import subprocess
import sys
from contextlib import closing
from urllib.error import HTTPError
from urllib.parse import urlsplit

import pytest
from websocket import create_connection

from gdlib.course import lessons
from tests.browser.lab import PATIENCE, Server, start_server


@pytest.fixture(scope="module")
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


@pytest.fixture(scope="module")
def server(busy_port, tmp_path_factory):
    """`gdlib lab` on a bad day: its port is taken and its browser does not exist."""
    home = tmp_path_factory.mktemp("home")
    options = [f"--port={busy_port}", "--ServerApp.browser=no-such-browser"]
    with start_server(["gdlib.course", "lab", "my 课程", *options], home) as server:
        yield server


def test_it_says_where_the_lessons_are_and_gives_an_address_that_works(server, busy_port):
    port, said = urlsplit(server.url).port, server.log.read_text("utf-8")
    assert port != busy_port
    assert f"Your lessons are in {server.folder}" in said
    assert f"into one:\n  http://127.0.0.1:{port}/lab/tree/{lessons.FIRST}?token=" in said
    assert json.loads(server.request(f"api/contents/{lessons.FIRST}"))["type"] == "notebook"


def test_it_listens_on_loopback_and_wants_the_token(server):
    assert urlsplit(server.url).hostname == "localhost"
    with pytest.raises(HTTPError, match="403"):
        Server(server.url, "wrong", server.folder, server.log).request("api/contents")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--port={port}", "--port-retries=0"], "port {port} is not available"),
        (["--port=0", "."], "Put '.' before the options"),
    ],
)
def test_a_server_that_cannot_start_says_why(busy_port, tmp_path, options, message):
    options = [option.format(port=busy_port) for option in options]
    command = [sys.executable, "-m", "gdlib.course", "lab", tmp_path, "--no-browser", *options]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=PATIENCE)
    assert result.returncode == 1
    assert message.format(port=busy_port).encode() in result.stderr
    assert b"Traceback" not in result.stderr


def test_the_kernels_socket_sends_without_delay(tmp_path):
    (tmp_path / "spy.py").write_text(
        "import socket\n"
        "from jupyter_server.services.kernels.websocket import KernelWebsocketHandler\n"
        "def answer(self, _):\n"
        "    tcp = self.ws_connection.stream.socket\n"
        "    on = tcp.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)\n"
        "    self.write_message(f'nodelay {bool(on)}')\n"
        "KernelWebsocketHandler.on_message = answer\n"
    )
    arguments = ["gdlib.course", "lab", "mine", "--config=spy.py", "--no-browser", "--port=0"]
    with start_server(arguments, tmp_path) as server:
        kernel = json.loads(server.request("api/kernels", "POST", {}))["id"]
        address = f"ws{server.url[4:]}api/kernels/{kernel}/channels?token={server.token}"
        with closing(create_connection(address, PATIENCE, http_no_proxy=["localhost"])) as channel:
            channel.send("?")
            assert next(m for m in channel if m.startswith("nodelay")) == "nodelay True"


def test_a_config_file_can_reuse_the_settings_and_the_copy_step(tmp_path):
    (tmp_path / "hub.py").write_text(
        "from pathlib import Path\n"
        "from gdlib.course import copies, server\n"
        "c.merge(server.settings())\n"
        "copies.copy_missing(Path('mine'))\n"
    )
    output = {"output_type": "display_data", "metadata": {"gdlib": {}}}
    output["data"] = {"application/vnd.jupyter.widget-view+json": {}, "text/plain": "kept"}
    arguments = ["jupyterlab", "--config=hub.py", "--no-browser", "--port=0"]
    with start_server(arguments, tmp_path) as server:
        address = f"api/contents/mine/{lessons.FIRST}"
        model = json.loads(server.request(address))
        next(c for c in model["content"]["cells"] if "outputs" in c)["outputs"] = [output]
        server.request(address, "PUT", model)
    saved = (tmp_path / "mine" / lessons.FIRST).read_text("utf-8")
    assert '"kept"' in saved
    assert "widget-view" not in saved
