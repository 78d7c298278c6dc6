import io
from itertools import permutations

import gdlib as gd


def test_utf8_headings_are_never_taken_for_another_encoding():
    for names in permutations(["Fläche", "prix €", "Größe (m²)", "año", "面积", "°C"], 2):
        text = ",".join(names) + "\n50,100\n60,130\n70,140\n"
        assert tuple(gd.read_table(io.BytesIO(text.encode()))) == names
