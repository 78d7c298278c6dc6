import gdlib as gd


def test_a_diagnosis_can_be_folded_away_but_a_pass_is_not():
    def doubled(X, y, theta):
        return 2 * gd.cost(X, y, theta)

    summary, folded = gd.check("cost", doubled, explain=False)._repr_html_().split("</summary>")
    assert "factor-of-two" in folded
    assert "factor-of-two" not in summary
    assert "<details>" not in gd.check("cost", doubled)._repr_html_()
    assert "<details>" not in gd.check("cost", gd.cost, explain=False)._repr_html_()
