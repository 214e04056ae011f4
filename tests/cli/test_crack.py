import json
import shlex

import pytest

from gridwright.grille import encrypt, new
from tests.oracles.cracking import GARBLED, MESSAGES, letters, secret
from tests.support import EXAMPLES, outside_data, run

ENGLISH = ("grille", "crack", "--language", "en", "--seed", 1)
NOISE = "".join(sorted(letters(64)))


def test_the_example_is_read_and_the_printed_command_decrypts_it():
    result = run("grille", "crack", "--seed", 1, EXAMPLES / "secret.txt")
    lines = result.stdout.splitlines()
    assert result.exit_code == 0
    assert lines[0].startswith("THE KEY TO THE OLD MILL IS UNDER THE THIRD STONE")
    assert lines[2].startswith("English; 1 square of 10×10; turn clockwise; score ")
    assert lines[5] == "  O O . O O O . . O ."
    command = shlex.split(lines[16].removeprefix("To decrypt: gridwright "))
    assert run(*command).stdout == lines[0].replace(" ", "") + "\n"


def test_the_page_of_the_sablon_sample_is_read_with_no_option():
    message, _, *page = (EXAMPLES / "sablon.in").read_text().splitlines()
    lines = run("grille", "crack", "--seed", 1, stdin="\n".join(page)).stdout.splitlines()
    assert lines[0] == message
    assert lines[2].startswith("Romanian; 1 square of 10×10, 5 holes; turn paper")


def test_the_printed_command_reads_through_if_the_search_did(tmp_path):
    file = tmp_path / "secret.txt"
    file.write_text(encrypt(letters(64), new(8, seed=1), read_through=True))
    command = run(*ENGLISH, "--read-through", file).stdout.partition("To decrypt: gridwright")[2]
    assert run(*shlex.split(command.splitlines()[0])).stdout == letters(64) + "\n"


def test_json_has_the_promised_fields_and_keys_that_decrypt():
    ciphertext = secret(letters(108)[::-1], 6, "counterclockwise")
    result = run(*ENGLISH, "--json", stdin=ciphertext)
    document = json.loads(result.stdout)
    best = document["candidates"][0]
    assert (result.exit_code, document["convincing"], document["confirmed"]) == (0, True, True)
    assert " ".join(best) == "plaintext spaced reversed key size turn language score"
    assert (best["reversed"], best["size"], best["turn"]) == (True, 6, "counterclockwise")
    assert best["spaced"].startswith("WE LEFT THE HARBOUR")
    for found in document["candidates"]:
        options = "--key", found["key"], "--turn", found["turn"]
        assert (
            run("grille", "decrypt", *options, stdin=ciphertext).stdout.strip()
            == found["plaintext"]
        )


def test_the_published_square_that_uses_its_centre_is_read_whole(tmp_path):
    records = json.loads(outside_data("grille/published.json").read_text(encoding="utf-8"))
    (record,) = (record for record in records if record["name"] == "lab-9x9-centre")
    file = tmp_path / "secret.txt"
    file.write_text(record["ciphertext"])
    best = json.loads(run(*ENGLISH, "--json", file).stdout)["candidates"][0]
    assert (best["spaced"].replace(" ", ""), best["centre"]) == (record["plaintext"], "first")
    report = run(*ENGLISH, file).stdout
    assert "1 square of 9×9, the centre read first;" in report
    command = report.partition("To decrypt: gridwright")[2].splitlines()[0]
    assert run(*shlex.split(command)).stdout == record["plaintext"] + "\n"


def test_a_line_that_lost_its_last_spaces_is_told_the_size_that_reads_it():
    key = new(8, seed=3)
    line = encrypt(MESSAGES["en"][:44].ljust(64), key, rows=True).replace("\n", "").rstrip()
    assert 56 < len(line) < 64
    assert run(*ENGLISH, stdin=line).stderr.endswith("at its end, give its size, 8\n")
    assert run(*ENGLISH, "--size", 8, stdin=line).stdout.startswith(MESSAGES["en"][:43])


def test_noise_gets_no_text_and_exit_code_1():
    result = run(*ENGLISH, stdin=NOISE)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "nothing convincing was found" in result.stderr
    assert "too little evidence: --crib or --holes or --read-through may help" in result.stderr


def test_noise_still_gets_its_json():
    result = run(*ENGLISH, "--json", stdin=NOISE)
    assert (result.exit_code, json.loads(result.stdout)["convincing"]) == (1, False)


def test_a_short_text_gets_a_warning_and_its_runners_up():
    result = run(*ENGLISH, stdin=secret("SENDHELPVERYSOON", 4))
    assert "16 characters are often too few for a unique answer" in result.stderr
    assert "Close behind" in result.stdout
    assert "SEND HELP VERY SOON" in result.stdout


def test_groups_of_five_are_read_with_a_note():
    ciphertext = secret(letters(64), 8)
    groups = " ".join(ciphertext[at : at + 5] for at in range(0, 64, 5))
    result = run(*ENGLISH, stdin=groups)
    assert result.stdout.startswith("WE LEFT THE HARBOUR")
    assert "dropped the spaces" in result.stderr


def test_the_time_limit_gives_exit_code_3():
    result = run(*ENGLISH, "--timeout", 0, stdin=NOISE)
    assert (result.exit_code, result.stdout) == (3, "")


def test_after_a_pipe_the_printed_command_carries_the_ciphertext():
    ciphertext = secret(letters(64), 8)
    assert f"To decrypt: echo {ciphertext} | gridwright" in run(*ENGLISH, stdin=ciphertext).stdout


@pytest.mark.parametrize(
    ("option", "value", "reason"),
    [
        ("--language", "el", "the language is 'el'"),
        ("--size", 1, "the size is 1"),
        ("--crib", "", "--crib is empty"),
    ],
)
def test_a_bad_option_is_not_blamed_on_the_file(option, value, reason):
    result = run("grille", "crack", option, value, EXAMPLES / "secret.txt")
    assert result.exit_code == 2
    assert result.stderr.startswith(reason)


def test_a_flipped_card_by_columns_has_its_fields_and_a_command_that_decrypts(tmp_path):
    file, key = tmp_path / "secret.txt", new((6, 10), turn="flip", seed=1)
    file.write_text(encrypt(letters(60), key, turn="flip", columns=True))
    best = json.loads(run(*ENGLISH, "--size", "6x10", "--json", file).stdout)["candidates"][0]
    assert (best["size"], best["turn"], best["columns"]) == ([6, 10], "flip", True)
    report = run(*ENGLISH, "--size", "6x10", file).stdout
    assert "1 sheet of 6×10, by columns; turn flip;" in report
    command = report.partition("To decrypt: gridwright")[2].splitlines()[0]
    assert run(*shlex.split(command)).stdout == letters(60) + "\n"


@pytest.mark.parametrize(
    ("text", "near"),
    [
        (secret(letters(64), 8)[1:], "1 square of 8×8 would take 64"),
        (secret(letters(100), 10)[1:], "1 square of 10×10 would take 100"),
        ("A" + secret(letters(96), 7), "2 squares of 7×7 would take 98"),
    ],
    ids=["63", "99", "98+1"],
)
def test_a_length_that_just_misses_larger_squares_is_named(text, near):
    result = run(*ENGLISH, stdin=text)
    assert result.exit_code == 1
    assert f"the ciphertext has {len(text)} characters" in result.stderr
    assert near in result.stderr


def test_both_of_two_cribs_are_used():
    for first, second in ("mother", "harbour"), ("harbour", "mother"):
        result = run(*ENGLISH, "--crib", first, "--crib", second, stdin=secret(letters(100), 10))
        assert "a crib is not in the best candidate" in result.stderr


@pytest.mark.parametrize(
    "sentence",
    [
        "We go at dawn and the men will wait.",
        "They will come at night so be ready.",
        "Go to the mill and wait for me here.",
    ],
)
def test_a_capital_and_a_stop_show_where_a_sentence_starts(sentence):
    lines = run(*ENGLISH, stdin=encrypt(sentence, new(6, seed=1))).stdout.splitlines()
    assert lines[0] == sentence


def test_the_other_likely_starts_are_listed():
    sentence = "WE GO AT DAWN AND THE MEN WILL WAIT "
    report = run(*ENGLISH, stdin=encrypt(sentence, new(6, seed=1))).stdout
    starts = [(sentence[at:] + sentence[:at]).strip() for at in range(0, 36, 9)]
    assert starts[0] in report
    assert sum(start in report for start in starts) > 1


def test_a_near_miss_names_the_command_that_finishes_it(tmp_path):
    file = tmp_path / "secret.txt"
    file.write_text(secret(GARBLED, 8))
    command = run(*ENGLISH, file).stderr.partition("finish with: gridwright")[2].splitlines()[0]
    filled = {"TEXT": GARBLED[:40], "FILE": file}
    key = run(*(filled.get(word, word) for word in command.split())).stdout
    assert key.split() == list(new(8, seed=8).rows)
