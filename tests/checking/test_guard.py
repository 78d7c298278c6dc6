import sys
import threading
import warnings

import numpy as np
import pandas as pd
import pytest

import gdlib as gd
from gdlib.checking.guard import OutOfTime, describe_error, guarded

ENDLESS = [
    "while True: pass",
    "while True:\n  try: 1 / 0\n  except Exception: pass",
    "while True:\n  try:\n    while True: print(1)\n  except: continue",
    "while True:\n  try:\n    np.mean([1, 2])\n  except BaseException as error:\n    print(error)",
    "import itertools\nsum(1 for _ in itertools.count())",
    "gd.descend([[1, 2]], [3], [0, 0], 1e-9, 10_000_000)",
]


@pytest.mark.parametrize("source", ENDLESS)
def test_endless_code_is_stopped_and_everything_is_restored(source):
    before = sys.gettrace(), sys.stdout, sys.stderr, np.geterr()
    with pytest.raises(OutOfTime), guarded(0.02):
        exec(source, {"np": np, "gd": gd})
    assert (sys.gettrace(), sys.stdout, sys.stderr, np.geterr()) == before


def test_a_loop_in_the_block_itself_is_stopped():
    stdout = sys.stdout
    with pytest.raises(OutOfTime), guarded(0.02):
        while True:
            pass
    assert sys.stdout is stdout


def test_it_works_on_another_thread():
    stopped = []

    def work():
        try:
            with guarded(0.02):
                exec(ENDLESS[0], {})
        except OutOfTime:
            stopped.append(True)

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    thread.join(30)
    assert stopped


def test_an_earlier_trace_function_comes_back():
    def tracer(frame, event, argument):
        return None

    original = sys.gettrace()
    sys.settrace(tracer)
    try:
        with pytest.raises(OutOfTime), guarded(0.02):
            exec(ENDLESS[0], {})
        assert sys.gettrace() is tracer
    finally:
        sys.settrace(original)


def test_a_slow_import_is_not_cut_short(tmp_path, monkeypatch):
    (tmp_path / "slow_to_load.py").write_text("import time\ntime.sleep(0.6)\nloaded = True\n")
    monkeypatch.syspath_prepend(tmp_path)
    with guarded(0.5):
        import slow_to_load
    assert slow_to_load.loaded


def test_prints_and_warnings_are_hidden(capsys, recwarn):
    with np.errstate(all="raise"), guarded(30):
        print("out")
        print("err", file=sys.stderr)
        warnings.warn("careful", stacklevel=1)
        np.ones(1) / 0
    assert capsys.readouterr() == ("", "")
    assert not recwarn


def test_an_error_inside_a_library_quotes_the_students_line():
    def helper():
        return pd.Series([1.0])["size"]

    with pytest.raises(KeyError) as caught:
        helper()
    sentence = "Your line `return pd.Series([1.0])[\"size\"]` raised KeyError: 'size'."
    assert describe_error(caught.value) == sentence


def test_an_error_is_one_short_line_without_addresses():
    sentence = describe_error(ValueError(f"{object()}\n" + "long " * 999))
    assert sentence.startswith("Your function raised ValueError: <object object> long")
    assert len(sentence) < 200
