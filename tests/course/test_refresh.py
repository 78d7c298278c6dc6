import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from gdlib.course import lessons
from gdlib.course.cli import main
from gdlib.course.outputs import WIDGET_VIEW
from gdlib.course.server import pre_save_hook


def write(folder, *sources):
    path = folder / "mine.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell(source) for source in sources]), path)
    return path


def test_refresh_stores_a_picture_and_a_second_run_changes_no_byte(tmp_path, capsys):
    path = write(tmp_path, "import gdlib as gd", "gd.explore.learning_rate([1, 2, 4], [2, 3, 7])")
    main(["refresh", str(path)])
    first, stored = path.read_bytes(), lessons.read(path)
    assert set(stored.cells[1].outputs[0].data) == {"image/png", "text/plain"}
    assert stored.cells[1].execution_count == 2
    assert "widgets" not in stored.metadata

    main(["refresh", str(path)])
    assert path.read_bytes() == first
    assert capsys.readouterr().out == "mine.ipynb refreshed\nmine.ipynb unchanged\n"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("source", "message"),
    [("1 / 0", "division by zero"), ("import warnings; warnings.warn('careful')", "careful")],
)
def test_an_unclean_run_stores_nothing(tmp_path, source, message):
    path = write(tmp_path, "print('fine')", source)
    before = path.read_bytes()
    with pytest.raises(SystemExit, match=message):
        main(["refresh", str(path)])
    assert path.read_bytes() == before


def test_an_edit_made_during_the_run_is_kept(tmp_path):
    path = write(tmp_path, "from pathlib import Path; Path('mine.ipynb').write_text('edited')")
    with pytest.raises(SystemExit, match="edited while it ran"):
        main(["refresh", str(path)])
    assert path.read_text() == "edited"


@pytest.mark.parametrize("text", ["", "[]", "{}"])
def test_a_file_that_is_no_notebook_gets_a_message(tmp_path, text):
    (tmp_path / "broken.ipynb").write_text(text)
    with pytest.raises(SystemExit, match="not a readable notebook"):
        main(["refresh", str(tmp_path / "broken.ipynb")])


def test_saving_strips_explorers_and_leaves_other_widgets():
    data = {WIDGET_VIEW: {"model_id": "a"}, "text/plain": "alpha = 0.1"}
    ours = new_output("display_data", dict(data), metadata={"gdlib": {}})
    theirs = new_output("display_data", dict(data))
    cell = new_code_cell(outputs=[ours, theirs])
    notebook = new_notebook(cells=[cell], metadata={"widgets": {"state": 1}})
    pre_save_hook({"type": "notebook", "content": notebook})
    assert [output.data for output in notebook.cells[0].outputs] == [
        {"text/plain": "alpha = 0.1"},
        data,
    ]
    assert notebook.metadata.widgets == {"state": 1}
