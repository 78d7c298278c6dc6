"""Figures computed independently of gdlib, in NumPy and Octave."""

import numpy as np
import pandas as pd
import pytest

import gdlib as gd


def close(expected, rel=1e-9):
    return pytest.approx(expected, rel=rel)


@pytest.fixture(scope="module")
def county():
    x, y = gd.size_and_price(gd.load_king_county())
    return gd.add_intercept(x), y.to_numpy()


def test_the_county_table():
    houses = gd.load_king_county()
    assert houses.shape == (21_613, 21)
    assert houses["price"].sum() == 11_672_925_008
    assert houses["sqft_living"].sum() == 44_952_873
    assert set(houses["waterfront"]) == {0, 1}
    assert houses["id"].duplicated().sum() == 177


def test_the_county_table_equals_the_published_one(reference_data):
    published = pd.read_csv(reference_data / "kc_house_data.csv").drop(columns="date")
    ours = gd.load_king_county().drop(columns="date")
    pd.testing.assert_frame_equal(ours, published, check_dtype=False, check_exact=True)


def test_burien_is_one_zip_code_of_the_county():
    houses = gd.load_king_county().query("zipcode == 98148").reset_index()
    pd.testing.assert_frame_equal(gd.load_burien(), houses[["sqft_living", "bedrooms", "price"]])


@pytest.mark.parametrize(
    ("rows", "start", "tolerance", "steps", "theta"),
    [
        (10, (0, 50), None, 3_600, (-13.80519903101423, 225.65934680567906)),
        (10, (0, 50), 1e-3, 3_999, (-13.811950666513, 225.661897694231)),
        (None, (0, 50), None, 6_311, (-43.56346904629207, 280.61642450710656)),
        (None, (0, 50), 1e-3, 6_942, (-43.573602010392, 280.620614822956)),
        (None, (0, 0), 1e-5, 10_330, (-43.580671611393, 280.623538336829)),
    ],
)
def test_county_descents(county, rows, start, tolerance, steps, theta):
    X, y = county[0][:rows], county[1][:rows]
    run = gd.descend(X, y, start, 0.01, 20_000 if tolerance else steps, tolerance)
    assert run.steps == steps
    assert run.theta == close(theta)
    assert gd.Bowl(X, y).descend(start, 0.01, steps).theta == close(theta)


def test_the_county_bowl(county):
    X, y = county
    bowl = gd.Bowl(X, y)
    assert gd.Bowl(X[:10], y[:10]).bottom == close((-13.816056604250, 225.663448990886))
    assert bowl.bottom == close((-43.580743094474, 280.623567897448))
    assert gd.cost(X, y, [0, 0]) == close(213235.6715511976)
    assert bowl.lowest_cost == close(34175.64341651991)
    assert bowl.alpha_limit == close(0.3316977918637)
    assert bowl.best_alpha == close(0.3241765577115)
    assert bowl.condition == close(43.1015111553)


def test_all_county_features_despite_the_collinear_three():
    houses = gd.load_king_county()
    bowl = gd.Bowl(gd.add_intercept(houses.drop(columns=["id", "date", "price"])), houses["price"])
    assert 1 - 2 * bowl.lowest_cost / houses["price"].var(ddof=0) == close(0.6997471890)
    assert len(bowl.flat_directions) == 1


BURIEN = {
    "mu": (1610.526315789474, 3.140350877192982),
    "sigma": (585.9224139661923, 0.6665100066558873),
    "first cost": 44531603071.05264,
    "careful": (279794.3295513939, 58959.4137474624, 4102.9009174610),
    "careful cost and price": (1855120594.564140, 282902.462792),
    "bold": (284908.5964912280, 73393.4122523634, -10264.4555734908),
    "exact": (131554.3118136142, 125.2787110288039, -15415.59466938676),
    "lowest cost and price": (1786777436.419641, 292017.4010029804),
    "scaled": (1.177298376272724, 1.017857142857143, 6.383901585884727),
    "raw limit": 6.823405296905459e-7,
    "raw condition": 8.2054e7,
}
PORTLAND = {
    "mu": (2000.680851063830, 3.170212765957447),
    "sigma": (794.7023535338897, 0.7609818867800999),
    "first cost": 65591548106.45744,
    "careful": (334302.0639932770, 100087.1160058464, 3673.5484509283),
    "careful cost and price": (2108850058.400706, 289314.620338),
    "bold": (340412.659574468, 110630.9927372179, -6649.4167291916),
    "exact": (89597.90954279757, 139.210674017625, -8738.019112327827),
    "lowest cost and price": (2043280050.602829, 293081.4643348961),
    "scaled": (1.309949500981399, 1.021739130434782, 3.545115772541290),
    "raw limit": 4.328209014728577e-7,
    "raw condition": 9.4322e7,
}


def assert_two_feature_figures(table, expected):
    features, y = table[:, :2], table[:, 2]
    Z, mu, sigma = gd.standardize(features)
    X, house = gd.add_intercept(Z), np.array([[1650, 3]])
    raw, scaled = gd.Bowl(gd.add_intercept(features), y), gd.Bowl(X, y)
    careful = gd.descend(X, y, [0, 0, 0], 0.01, 400)
    (careful_price,) = gd.hypothesis(gd.add_intercept((house - mu) / sigma), careful.theta)
    found = {
        "mu": mu,
        "sigma": sigma,
        "first cost": careful.costs[0],
        "careful": careful.theta,
        "careful cost and price": (careful.costs[-1], careful_price),
        "bold": gd.descend(X, y, [0, 0, 0], 0.3, 100).theta,
        "exact": raw.bottom,
        "lowest cost and price": (raw.lowest_cost, raw.bottom @ [1, 1650, 3]),
        "scaled": (scaled.alpha_limit, scaled.best_alpha, scaled.condition),
        "raw limit": raw.alpha_limit,
        "raw condition": float(f"{raw.condition:.5g}"),
    }
    for name, figure in expected.items():
        np.testing.assert_allclose(found[name], figure, rtol=1e-9, err_msg=name)


def test_burien():
    assert_two_feature_figures(gd.load_burien().to_numpy(), BURIEN)


def test_portland(reference_data):
    assert_two_feature_figures(np.loadtxt(reference_data / "ex1data2.txt", delimiter=","), PORTLAND)


def test_cities(reference_data):
    x, y = np.loadtxt(reference_data / "ex1data1.txt", delimiter=",").T
    run = gd.descend(gd.add_intercept(x), y, [0, 0], 0.01, 1500)
    assert run.theta == close((-3.630291439404360, 1.166362350335582))
