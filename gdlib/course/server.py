"""JupyterLab, set up for the course."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyterlab.labapp import LabApp
from traitlets.config import Config

from gdlib.course import CourseError
from gdlib.course.outputs import strip_widget_views


class NoDelayConnection(ZMQChannelsWebsocketConnection):
    """Sends small messages at once. Nagle's algorithm caps a slider at 20 pictures a second."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()


def pre_save_hook(model: dict[str, Any], **_: Any) -> None:
    """Save explorers as still pictures."""
    if model.get("type") == "notebook":
        strip_widget_views(model.get("content") or {})


def settings() -> Config:
    """The course's server settings. In a Jupyter config file: `c.merge(settings())`."""
    config = Config()
    config.ServerApp.kernel_websocket_connection_class = NoDelayConnection
    config.ContentsManager.pre_save_hook = f"{__name__}.pre_save_hook"
    # An upload is one message. Past the usual 10 MB, it would silently end the connection.
    config.ServerApp.tornado_settings = {"websocket_max_message_size": 2**29}
    return config


def serve(notebook: Path, options: Sequence[str]) -> None:
    """Serve the notebook's folder and open the notebook, until the user stops the server."""
    # On the command line, these two outrank the user's own Jupyter config files.
    place = [
        f"--ServerApp.root_dir={notebook.parent}",
        f"--LabApp.default_url=/lab/tree/{quote(notebook.name)}",
    ]
    config = settings()
    config.ServerApp.tornado_settings["page_config_hook"] = _without_announcements
    config.LabApp.extension_manager = "readonly"  # the default one asks the internet
    config.Application.log_level = "WARN"  # or the log pushes our messages off the screen
    server = LabApp.initialize_server([*place, *options], config=config)
    if server.extra_args:
        raise CourseError(f"Put {server.extra_args[0]!r} before the options that start with --.")
    print(
        f"If no browser opens, paste this address into one:\n  {server.local_url}\n"
        "Leave this window open while you work. To stop, press Ctrl+C here twice.",
        flush=True,
    )
    server.start()


def _without_announcements(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    disabled = [*page.get("disabledExtensions", []), "@jupyterlab/apputils-extension:announcements"]
    return page | {"disabledExtensions": disabled}
