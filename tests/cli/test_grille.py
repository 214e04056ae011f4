import json
import os
import shlex
import subprocess
import sys

import pytest

from tests.cli.advice import advised_command, decrypted_as_advised
from tests.oracles import grille as oracle
from tests.support import EXAMPLES, outside_data, run, spawn

KEY = "1 8 10 12"
CARD = "OXXX\nXXXO\nXOXO\nXXXX\n"
MESSAGE, SECRET = "THETURNINGGRILLE", "TILUNRGHGELTENIR"


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def grille(*args, stdin=None, exit_code=0):
    result = run("grille", *args, stdin=stdin)
    assert result.exit_code == exit_code, result.stderr
    return result


def test_new_prints_rows_or_numbers_of_one_key():
    card = grille("new", "--size", 5, "--seed", 3).stdout.split()
    numbers = grille("new", "--size", 5, "--seed", 3, "--numbers").stdout.split()
    assert oracle.card_with({int(number) - 1 for number in numbers}, 5) == tuple(card)
    assert oracle.is_valid(card)


@pytest.mark.parametrize("turn", oracle.TURNS)
@pytest.mark.parametrize("through", [[], ["--read-through"]])
@pytest.mark.parametrize("size", [2, 5, 6])
def test_from_a_new_key_to_its_recovery(turn, through, size, tmp_path):
    message = "Știință, 日本語 and\ntwo lines: it's more than one square"
    secret = tmp_path / "-it's $a secret.txt"
    how = ["--turn", turn, *through]
    grille("new", "--size", size, "--seed", 1, "-o", "key")
    grille("encrypt", "--key", "key", *how, "-o", secret, stdin=message + "\n")
    plain = grille("decrypt", "--key", "key", *how, secret).stdout
    assert plain.rstrip("X\n") == message
    result = grille("recover", "--message", message, *through, "--", secret.name)
    assert result.stdout == (tmp_path / "key").read_text()
    assert decrypted_as_advised(result) == plain


def test_encrypt_on_one_line_or_in_rows():
    assert grille("encrypt", "--key", KEY, stdin=MESSAGE).stdout == SECRET + "\n"
    assert grille("encrypt", "--key", KEY, "--rows", stdin=MESSAGE).stdout.split() == [
        *("TILU", "NRGH", "GELT", "ENIR")
    ]


def test_decrypt_notes_dropped_spaces():
    result = grille("decrypt", "--key", KEY, stdin="TILUN RGHGE LTENI R\n")
    assert (result.stdout, result.stderr) == (
        MESSAGE + "\n",
        "note: dropped the spaces in the ciphertext\n",
    )


def test_the_key_may_come_from_standard_input(tmp_path):
    (tmp_path / "secret").write_text(SECRET, encoding="utf-16")
    assert grille("decrypt", "--key", "-", "secret", stdin=CARD).stdout == MESSAGE + "\n"


def test_recover_says_whether_the_grille_is_the_only_one():
    result = grille("recover", "--message", MESSAGE, stdin=SECRET)
    assert result.stdout == CARD
    assert "with --turn clockwise, this is the only grille that fits" in result.stderr
    assert "other grilles fit too" in grille("recover", "--message", "AAAA", stdin="AAAA").stderr


def test_recover_the_sablon_sample():
    message, _, *rows = (EXAMPLES / "sablon.in").read_text().splitlines()
    result = grille("recover", "--message", message, stdin="\n".join(rows))
    assert result.stdout == (EXAMPLES / "sablon.out").read_text()
    assert "--size 10 --turn paper --spaces keep" in result.stderr


def test_recover_notes_each_liberty_that_it_takes():
    result = grille("recover", "--message", "The turning-grille", stdin="TILUN RGHGE LTENI R")
    assert result.stdout == CARD
    for words in ("dropped the spaces", "does not have: ' ', '-'", "ignored letter case"):
        assert words in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
@pytest.mark.parametrize("layout", [[], ["--rows"]])
@pytest.mark.parametrize("message", [MESSAGE, '-n it\'s \\n 5% `é`\n$HOME "so"   !'])
def test_after_a_pipe_the_advised_command_carries_the_ciphertext(message, layout):
    secret = grille("encrypt", "--key", KEY, *layout, stdin=message).stdout
    command = advised_command(grille("recover", "--message", message, stdin=secret))
    command = command.replace("| gridwright", f"| {shlex.quote(sys.executable)} -m gridwright")
    done = subprocess.run(["sh", "-c", command], input=b"", capture_output=True, check=True)
    assert done.stdout.decode().rstrip("X\n") == message


@pytest.mark.skipif(not os.path.exists("/dev/stdin"), reason="needs /dev/stdin")
def test_a_pipe_with_a_name_is_not_named_again():
    result = spawn("grille", "recover", "--message", MESSAGE, "/dev/stdin", input=SECRET.encode())
    assert f"to decrypt: echo {SECRET} | gridwright" in result.stderr.decode()
    assert b"/dev/stdin" not in result.stderr


@pytest.mark.parametrize("text", ["ABCC" * 1000, "\x1bBCC"], ids=["long", "unprintable"])
def test_a_piped_text_that_no_command_can_carry_must_be_saved(text):
    result = grille("recover", "--message", text, "--size", 2, stdin=text)
    assert "save the ciphertext in a file" in result.stderr
    assert advised_command(result).endswith(" FILE")


@pytest.mark.parametrize("padding", "Q.")
@pytest.mark.parametrize("key", [KEY, "1 4 9 11 14 16"])
def test_recover_finds_any_padding_that_encrypt_takes(key, padding, tmp_path):
    grille("encrypt", "--key", key, "--padding", padding, "-o", "secret", stdin="hello there")
    result = grille("recover", "--message", "hello there", "secret")
    assert f"of padding, '{padding}'" in result.stderr
    assert decrypted_as_advised(result) == grille("decrypt", "--key", key, "secret").stdout


def test_recover_takes_a_message_that_the_shell_read_from_a_windows_file():
    secret = grille("encrypt", "--key", KEY, stdin="two\r\nshort lines\r\n").stdout
    assert grille("recover", "--message", "two\r\nshort lines\r", stdin=secret).stdout == CARD


def test_recover_points_out_a_file_given_as_the_message(tmp_path):
    (tmp_path / "message.txt").write_text(MESSAGE)
    result = grille("recover", "--message", "message.txt", stdin=SECRET, exit_code=1)
    assert result.stderr.endswith("not the name of a file\n")


def test_a_key_may_be_typed_with_dots():
    assert grille("decrypt", "--key", "O.../...O/.O.O/....", stdin=SECRET).stdout == MESSAGE + "\n"


def test_published_ciphertexts_decrypt_with_their_keys_as_printed():
    records = json.loads(outside_data("grille/published.json").read_text(encoding="utf-8"))
    assert records
    for record in records:
        key = record.get("key_as_published") or " ".join(map(str, record["key"]))
        options = ["--turn", record["turn"]]
        options += ["--centre", "last"] * (record.get("variant") == "centre read last")
        options += ["--size", record["size"]] * ("partial" in record.get("variant", ""))
        result = grille("decrypt", "--key", key, *options, stdin=record["ciphertext"])
        assert result.stdout == record["plaintext"] + "\n"
        assert "key" in result.stderr or "key_as_published" not in record


def test_a_message_hidden_as_in_the_statement_is_recovered_by_solve(tmp_path):
    grille("new", "--size", 10, "--holes", 5, "-o", "key")
    how = "--key", "key", "--turn", "paper"
    page = grille(
        "encrypt", *how, "--fill", "letters", "--rows", stdin="MEET ME AT THE MILL"
    ).stdout
    solved = run("solve", "sablon", stdin=f"MEET ME AT THE MILL\n10\n{page}")
    (tmp_path / "key").write_text(solved.stdout)
    assert grille("decrypt", *how, stdin=page).stdout == "MEET ME AT THE MILL \n"


@pytest.mark.parametrize("written", ["NEVESTAEMTEEMXXX", "XXXNEVESTAEMTEEM"])
def test_recover_notices_a_message_written_backwards(written):
    secret = grille("encrypt", "--key", KEY, stdin=written).stdout
    result = grille("recover", "--message", "MEETMEATSEVEN", "--turn", "clockwise", stdin=secret)
    assert result.stdout == CARD
    assert "written backwards" in result.stderr


def test_recover_advises_the_option_that_helps():
    for message, secret, option in [
        ("THETURNI", SECRET, "--prefix"),
        ("SENDMOREMONKEYSJ", "NOEESRKSDMNYEMOJ", "--read-through"),
    ]:
        failed = grille("recover", "--message", message, stdin=secret, exit_code=1)
        assert failed.stderr.endswith(f"add {option}\n")
        grille("recover", "--message", message, option, stdin=secret)


@pytest.mark.parametrize(
    ("message", "secret", "advice"),
    [
        ("abcfhidge", "abcdefghi", "take the character in each square's centre out of the message"),
        ("K K K K", "AB CDEFGHI JKL", "if the line lost 2 spaces at its end, give its size, 4"),
    ],
)
def test_recover_names_what_it_cannot_know(message, secret, advice):
    assert advice in grille("recover", "--message", message, stdin=secret, exit_code=1).stderr


def test_the_advised_command_leaves_no_doubt_of_the_count():
    found = grille("recover", "--message", "ADPM", stdin="ABCDEFGHIJKLMNOP")
    assert "--count-from 1" in advised_command(found)


@pytest.mark.parametrize(
    ("message", "key", "fill", "flaw"),
    [
        ("MEETMEATTHEOLDMILL X", "1 2 3 4 5", "letters", None),
        ("HELP", "1 2 3 4 5", "letters", "the holes show in 16 cells, as the filler has no ' '"),
        ("BEEBEEBEEBEEBEEBEEBE", "1 2 3 4 5", "ru", "in 20 cells, as the filler has no 'E'"),
        ("HELP", "1 2 3 4 5 8 9 10 15", "letters", "a full grille leaves no room"),
    ],
)
def test_filler_that_hides_nothing_is_pointed_out(message, key, fill, flaw):
    options = "--key", key, "--size", 6, "--count-from", 1, "--fill", fill
    notes = grille("encrypt", *options, stdin=message).stderr
    assert flaw in notes if flaw else not notes


def test_recover_obeys_the_timeout():
    result = grille(
        "recover", "--message", "AAABBBBA", "--timeout", 0, stdin="BAA\nABB\nBBA", exit_code=3
    )
    assert not result.stdout


def test_the_locale_does_not_matter():
    ascii_only = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = spawn("grille", "recover", "--message", "ȘȚÎĂ", input="ȘȚĂÎ".encode(), env=ascii_only)
    assert (result.returncode, result.stdout) == (0, b"OX\nXX\n")


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (["new", "--size", 1], "the size is 1, expected a whole number from 2 to 1000"),
        (["decrypt", "--key", "1 4 10 12", "--count-from", 1], "holes 1 (row 1, column 1) and 4"),
        (["decrypt", "--key", "kye.txt"], "neither hole numbers nor the name of a file"),
        (["decrypt", "--key", KEY, "--centre", "last"], "a 4×4 square has none"),
        (["new", "--size", 4, "--holes", 5], "expected 1 to 4"),
        (["encrypt", "--key", KEY, "--fill", "klingon"], "expected letters, chars:ABC or a"),
        (["encrypt", "--key", KEY, "--fill", "chars:"], "expected characters after"),
        (["decrypt", "--key", "."], ".: is a directory"),
        (["decrypt", "--key", "-"], "cannot both come from standard input"),
        (["decrypt", "--key", "1 2"], "<stdin>: the ciphertext has 16 characters"),
        (["encrypt", "--key", KEY, "--padding", ""], "expected one character"),
        (["recover", "--message", ""], "the message is empty"),
        (["stencil", "--key", KEY, "--cell", "nan"], "expected 3 mm or more"),
        (["stencil", "--key", KEY, "--cell", 30], "with --only"),
        (["stencil", "--key", "1", "--size", 56], "room for 166 mm"),
        (["stencil", "--key", KEY, "--square", 2, "-"], "the ciphertext has 1 square"),
        (["stencil", "--key", KEY, "--square", 1], "name its file"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_the_output_whole(args, reason, tmp_path):
    (tmp_path / "out.svg").write_text("old")
    result = grille(*args, "-o", "out.svg", stdin=SECRET, exit_code=2)
    assert reason in result.stderr
    assert result.stderr.count("\n") == 1
    assert (tmp_path / "out.svg").read_text() == "old"


@pytest.mark.parametrize("lost", ["key", "text"])
@pytest.mark.parametrize("command", ["encrypt", "decrypt", "stencil"])
def test_an_input_that_is_written_over_is_kept(command, lost, tmp_path):
    files = {"key": CARD, "text": SECRET}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    result = grille(command, "--key", "key", "text", "-o", lost)
    assert f"{lost}.bak" in result.stderr
    assert (tmp_path / f"{lost}.bak").read_text() == files[lost] != (tmp_path / lost).read_text()


def test_a_ciphertext_that_its_key_is_written_over_is_kept(tmp_path):
    (tmp_path / "text").write_text(SECRET)
    grille("recover", "--message", MESSAGE, "text", "-o", "text")
    assert [(tmp_path / name).read_text() for name in ("text", "text.bak")] == [CARD, SECRET]


def test_a_stencil_is_never_saved_as_another_format():
    assert "expected .svg" in grille("stencil", "--key", KEY, "-o", "key.pdf", exit_code=2).stderr


def test_a_stencil_holds_the_square_that_is_asked_for():
    first = grille("stencil", "--key", "1", "-", stdin="ABCDWXYZ")
    second = grille("stencil", "--key", "1", "--square", 2, "-", stdin="ABCDWXYZ")
    assert "first of 2 squares" in first.stderr
    assert [">A<" in result.stdout for result in (first, second)] == [True, False]
    assert ">W<" in second.stdout
