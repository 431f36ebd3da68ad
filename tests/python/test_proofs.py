import shutil
import subprocess
from decimal import Decimal

import pytest
from cases import SOLVED, UNIQUE
from quadrille import InvalidInput, Stopped, Unsupported, cover, sudoku, tiling

ROSTER = cover.Problem({"x": ["a"], "y": ["b"], "z": ["a", "b"]}, costs={"x": 4, "y": 5.5, "z": 7})


def test_a_puzzle_has_its_claim_and_its_solutions_in_its_own_form(tmp_path):
    proof = sudoku.prove(UNIQUE, tmp_path / "p")
    assert (proof.claim, proof.solutions) == ("unique", (SOLVED,))
    assert proof.files == (tmp_path / "p.opb", tmp_path / "p.pbp")
    formula = proof.files[0].read_text().splitlines()
    assert formula[1:-2] == sudoku.Puzzle(UNIQUE).to("opb").splitlines()[1:]
    counted = sudoku.prove([[0] * 4] * 4, str(tmp_path / "p"), claim="count")
    assert counted.claim == len({str(rows) for rows in counted.solutions}) == 288


def test_a_cover_has_its_labels_and_its_costs(tmp_path):
    name = tmp_path / "p"
    assert ROSTER.prove(name, claim="dearest").claim == Decimal("9.5")
    cheapest = ROSTER.prove(name, claim="cheapest", method="sat")
    assert (cheapest.claim, cheapest.solutions) == (7, (["z"],))
    assert cheapest.files[0].read_text() == ROSTER.to("opb")
    assert ROSTER.prove(name, force=["x"]).solutions == (["x", "y"],)
    assert ROSTER.prove(name, claim="cheapest", forbid=["x", "z"]).claim == "none"


def test_without_a_proof_there_are_no_files(tmp_path):
    name = tmp_path / "p"
    several = ROSTER.prove(name)
    assert (several.claim, len(several.solutions), several.files) == ("multiple", 2, None)
    with pytest.raises(Stopped):
        sudoku.prove("." * 16, name, claim="count", max_nodes=5)
    with pytest.raises(Unsupported, match="more than 100,000"):
        sudoku.prove("." * 81, name, claim="count")
    with pytest.raises(InvalidInput):
        sudoku.prove(UNIQUE, name, claim="cheapest")
    with pytest.raises(InvalidInput):
        sudoku.prove(UNIQUE, name, method="dlx")
    with pytest.raises(TypeError):
        sudoku.prove(UNIQUE, name, engine="dlx")
    with pytest.raises(FileNotFoundError):
        sudoku.prove(UNIQUE, tmp_path / "no" / "p")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(not shutil.which("veripb"), reason="needs veripb")
def test_veripb_accepts_the_count_of_a_tiling(tmp_path):
    patio = tiling.Tiling.read("docs/examples/patio.tiles")
    proof = patio.prove(tmp_path / "p", claim="count")
    assert proof.claim == patio.count() and patio.is_solution(proof.solutions[0])
    assert "s VERIFIED UNSATISFIABLE" in subprocess.check_output(
        ["veripb", *proof.files], text=True
    )
