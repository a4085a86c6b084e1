import pytest

from sayable.models.grammars.common.formulas import name


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("H₂O", "water"),
        ("Na2CO3", "sodium carbonate"),
        ("Zn(OH)₂", "zinc hydroxide"),
        ("Ca3(PO4)2", "calcium phosphate"),
        ("Cu2O", "copper one oxide"),
        ("FeSO4", "iron two sulphate"),
        ("MnO2", "manganese dioxide"),
        ("CCl4", "carbon tetrachloride"),
        ("N2O5", "dinitrogen pentoxide"),
    ],
)
def test_a_compound_is_named(formula, expected):
    assert name(formula) == expected


@pytest.mark.parametrize(
    "token", ["NH₄", "SO4", "CB₂", "NaCl2", "CaOH2", "Ca(OH2", "SR2", "P(OH)3"]
)
def test_a_fragment_a_code_or_an_unbalanced_formula_is_not(token):
    assert name(token) is None
