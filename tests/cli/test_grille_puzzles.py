"""Making a puzzle that gives nothing away, and finding its key again."""

import shlex
from string import ascii_uppercase

import pytest

from tests.cli.advice import decrypted_as_advised
from tests.support import run

KEY = "1 8 10 12"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def grille(command, stdin=None, exit_code=0):
    result = run("grille", *shlex.split(command), stdin=stdin)
    assert result.exit_code == exit_code, result.stderr
    return result


def round_trip(message, options):
    secret = grille(f"encrypt --key '{KEY}' {options}", message)
    assert not secret.stderr
    return grille(f"decrypt --key '{KEY}'", secret.stdout).stdout.removesuffix("\n")


def test_letters_only_keeps_letters_and_digits_in_capitals():
    assert round_trip("Prêt, à 9 h!\nStraße щи", "--letters-only") == "PRÊTÀ9HSTRASSEЩИ"
    result = grille(f"encrypt --key '{KEY}' --letters-only", "?!", exit_code=2)
    assert "no letters or digits" in result.stderr


@pytest.mark.parametrize(("fill", "alphabet"), [("", ascii_uppercase), ("--fill chars:123", "123")])
def test_random_padding_is_drawn_as_filler_is(fill, alphabet):
    first, second = (round_trip("A", f"--padding random {fill}") for _ in range(2))
    assert first != second and first[0] == second[0] == "A"
    assert set(first[1:] + second[1:]) <= set(alphabet)


@pytest.mark.parametrize("turn", ["flip", "flip-sideways"])
@pytest.mark.parametrize("columns", ["", "--columns"])
def test_a_flipped_puzzle_from_its_key_to_its_recovery(turn, columns, tmp_path):
    message = "Întâlnire la ora zece, lângă moara veche; vino singur și adu harta!"
    grille(f"new --size 6x10 --turn {turn} --seed 1 -o key")
    # The padding shares no letter with the message, or a second key could fit by chance.
    padding = "--padding random --fill chars:BFJKPQWXY0123456789"
    options = f"--turn {turn} {columns} --letters-only {padding} --rows"
    grille(f"encrypt --key key {options} -o secret", message)
    failed = grille(f"recover secret {columns} --message '{message}'", exit_code=1)
    assert "2×2" not in failed.stderr and "--prefix" in failed.stderr
    found = grille(f"recover secret {columns} --prefix --message '{message}'")
    assert found.stdout == (tmp_path / "key").read_text()
    assert decrypted_as_advised(found).startswith(
        "ÎNTÂLNIRELAORAZECELÂNGĂMOARAVECHEVINOSINGURȘIADU"
    )


def test_padding_that_lets_a_second_key_fit_gets_a_note_and_the_message_is_still_read(tmp_path):
    message = "ÎNTÂLNIRELAORAZECELÂNGĂMOARAVECHEVINOSINGURȘIADUHARTA"
    rows = "ÎADECCHNTU EEHÂLARNLV TÂAINITRNE GLĂOȘLMSAI KOONGARUWR RAVCAAZȘIE"
    (tmp_path / "secret").write_text(rows.replace(" ", "\n"), encoding="utf-8")
    found = grille(f"recover secret --prefix --message {message}")
    assert "other grilles fit too" in found.stderr
    assert decrypted_as_advised(found).startswith(message)


@pytest.mark.parametrize(
    ("written", "typed"),
    [("toutestpretaupre", "Tout est prêt au pré"), ("PRÊTCŒURÉTÉAUPRÉ", "pret cœur ete au pre")],
)
def test_recover_ignores_accents_with_a_note(written, typed):
    secret = grille(f"encrypt --key '{KEY}'", written).stdout
    found = grille(f"recover --message '{typed}'", secret)
    assert "note: ignored accents\n" in found.stderr and f'--key "{KEY}"' in found.stderr


@pytest.mark.parametrize(("lang", "word"), [("en", "Sheet"), ("ro", "Foaia"), ("hu", "Papír")])
def test_a_stencil_speaks_the_language(lang, word):
    assert f"{word}, 4×4" in grille(f"stencil --key '{KEY}' --lang {lang}").stdout


def test_a_stencil_takes_a_square_from_those_side_by_side():
    page = grille("stencil --key 1 --side-by-side --square 2 -", "αβ γδ\nεζ ηθ").stdout
    assert [char for char in page if char in "αβγδεζηθ"] == list("γδηθ")


@pytest.mark.slow
def test_line_breaks_do_not_count_against_the_limit():
    message = "ABCDEFG" * 435_373 + "ABCDEF"
    assert len(message) == 3_047_617
    assert round_trip(message, "--rows").rstrip("X") == message
    result = grille(f"encrypt --key '{KEY}'", "A" * 4_000_001, exit_code=2)
    assert "limit of 4000000" in result.stderr
