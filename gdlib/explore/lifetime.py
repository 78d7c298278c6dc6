"""Close a cell's old widgets when it is run again. ipywidgets would keep them for ever."""

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

_made_by: dict[str, tuple[str, list[widgets.Widget]]] = {}


def close_with_cell(widget: widgets.Widget) -> None:
    """Close what the running cell made in an earlier run, and remember `widget` in its place."""
    request = getattr(get_ipython(), "parent_header", {})
    if "code" not in request.get("content", {}):  # a script or a callback, not a cell
        return
    cell = request["metadata"].get("cellId") or request["content"]["code"]
    this_run = request["header"]["msg_id"]
    run, made = _made_by.get(cell, (this_run, []))
    while run != this_run and made:
        close_all(made.pop())
    _made_by[cell] = (this_run, [*made, widget])


def close_all(widget: widgets.Widget) -> None:
    """Close a widget with its children, layout and style."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *filter(None, parts)]:
        close_all(part)
    widget.close()
