"""The pages' scripts against Python, which is the authority: word for word, on seeded inputs."""

import io
import json
import random
import re
import subprocess
from importlib import import_module
from pathlib import Path

import pytest

from gridwright import rings, tasks, text
from gridwright.draw.pages.bundle import bundle, messages
from gridwright.errors import BadInput, NoSolution
from gridwright.judge.suite import generate, suite
from gridwright.tasks.referee import Fault
from tests.oracles import grille
from tests.oracles.life import dish_after
from tests.support import EXAMPLES, program
from tools import catalogues

each_task = pytest.mark.parametrize("name", tasks.names())
SLIPS = [
    *"\n\n\n  \t,;\"'.-+01259oxXOAab\\é😀\x07\xa0\u200b",
    *["\r\n", "Title\n", "1e2", ".0", "\n3\n", "x = 3, y = 3\n"],
]


def in_page(name, jobs):
    limits = import_module(f"gridwright.draw.pages.{name}").LIMITS
    request = json.dumps({"name": name, "limits": limits, "jobs": jobs}).encode()
    command = [program("node"), Path(__file__).with_name("scripts.js")]
    return json.loads(
        subprocess.run(command, input=request, stdout=subprocess.PIPE, check=True).stdout
    )


def problem_of(name, typed, note=lambda _: None):
    return tasks.find(name).read(text.lines(io.BytesIO(typed.encode())), note)


def in_python(name, typed):
    task, notes = tasks.find(name), []
    try:
        answer = task.solve(problem_of(name, typed, notes.append), notes.append)
    except BadInput as refusal:
        return {"refusal": str(refusal)}
    except NoSolution as failure:
        return {"failure": str(failure), "notes": notes}
    return {"answer": "".join(f"{line}\n" for line in task.write(answer)), "notes": notes}


def verdict(name, typed, output):
    try:
        return tasks.find(name).check(problem_of(name, typed), output.encode())
    except Fault as fault:
        return str(fault)


def compare(name, inputs):
    """The page's results, once they agree with Python's. Of several grilles, any will do."""
    results = in_page(name, [{"text": typed} for typed in inputs])
    for typed, result in zip(inputs, results, strict=True):
        expected = in_python(name, typed)
        if name == "sablon" and "answer" in expected.keys() & result.keys():
            assert verdict(name, typed, result["answer"]) is None, typed
            del expected["answer"]
        assert {key: result.get(key) for key in expected} == expected, typed
    return results


def mistyped(typed, source, slips=SLIPS):
    for _ in range(source.randint(1, 2)):
        at = source.randrange(len(typed) + 1)
        gone = source.choice([0, 0, 1, 1, len(typed[at:].partition("\n")[0]) + 1])
        typed = typed[:at] + source.choice([*slips, *[""] * 8]) + typed[at + gone :]
    return typed


def small_inputs(name, count):
    kinds = [(kind, made.sizes) for kind, made in tasks.find(name).KINDS.items()]
    choices = [(kind, size) for kind, sizes in kinds for size in sizes[:5] if size < 9]
    picked = random.Random(name).choices(choices, k=count)
    return [
        generate(name, kind=kind, size=size, seed=seed) for seed, (kind, size) in enumerate(picked)
    ]


def tight_puzzle(source):
    """A text of few letters, and a message that its holes could show but for their orbits."""
    size = source.randint(2, 7)
    letters = source.choice(["AB", "AAAB", "AAAAAAAB", "Aa", "A  ", "ABC", "aAßẞ"])
    rows = ["".join(source.choices(letters, k=size)) for _ in range(size)]
    count = max(1, size * size // 4 + source.choice([-3, -2, -1, 0, 0, 0, 1]))
    holes = set(source.sample(range(size * size), count))
    message = grille.read(grille.card_with(holes, size), rows)
    if source.random() < 0.2:
        message = "".join(source.sample(message, len(message)))
    return "\n".join([message, str(size), *rows, ""])


@each_task
def test_the_judges_tests_get_right_answers(name):
    results = compare(name, [case.text for case in suite(name, seed=3)])
    assert all("answer" in result for result in results)


@each_task
def test_what_is_mistyped_is_read_or_refused_in_the_same_words(name):
    source = random.Random(1)
    inputs = [mistyped(typed, source) for typed in small_inputs(name, 40) for _ in range(20)]
    results = compare(name, ["", "Title\n" * 7, *inputs])
    assert 100 < sum("refusal" in result for result in results) < 750
    assert any(result.get("notes") for result in results)


def test_every_reason_why_no_grille_fits_is_the_same():
    source = random.Random(2)
    results = compare("sablon", [tight_puzzle(source) for _ in range(1000)])
    kinds = {result.get("kind") for result in results}
    assert kinds == {None, "too many holes", "missing", "order", "competition", "search"}
    assert any("case is ignored" in str(result) for result in results)


def turned_anyhow(typed, source):
    lock = problem_of("cifru", typed)
    rows = rings.turn(lock.rows(), source.choices(range(4), k=lock.size // 2))
    total = rings.unlock(rows).total + source.choice([0, 0, rows[lock.size // 2][lock.size // 2]])
    rows = source.choice([rows, rows, list(zip(*rows, strict=True))])
    return "\n".join([str(total), *(" ".join(map(str, row)) for row in rows)])


@each_task
def test_verdicts_are_the_same(name):
    source = random.Random(3)
    inputs = small_inputs(name, 40)
    if name == "sablon":
        inputs += [tight_puzzle(source) for _ in range(60)]
    if name == "cifru":
        inputs += ["2\n1 1\n1 1\n", "4\n" + "1 0 " * 8, "1\n5\n"]
    jobs = []
    for typed in inputs:
        right = in_python(name, typed).get("answer", "OX\nXX\n")
        outputs = [right, "\ufeff" + right.replace("\n", " \r\n"), ""]
        outputs += [mistyped(right, source) for _ in range(6)]
        for _ in range(8):
            at = source.choice([found.start() for found in re.finditer(r"\w", right)])
            other = {"O": "X", "X": "O", "o": "x", "x": "o"}.get(right[at], "7")
            outputs.append(right[:at] + other + right[at + 1 :])
        if name == "cifru":
            outputs += [turned_anyhow(typed, source) for _ in range(8)]
        if name == "sablon" and (size := len(problem_of(name, typed).rows)) < 4:
            outputs += ["\n".join(card) for card in grille.all_cards(size)]
        jobs.append({"text": typed, "outputs": outputs})
    for job, result in zip(jobs, in_page(name, jobs), strict=True):
        expected = [verdict(name, job["text"], output) for output in job["outputs"]]
        assert result["verdicts"] == expected, job


def test_a_moved_hole_is_blamed_in_the_same_words():
    source = random.Random(6)
    jobs = []
    for typed in [(EXAMPLES / "sablon.in").read_text(), *small_inputs("sablon", 30)]:
        card = in_python("sablon", typed)["answer"].split()
        size, holes = len(card), {at for at, mark in enumerate("".join(card)) if mark == "O"}
        moves = [holes ^ {hole, cell} for hole in holes for cell in set(range(size**2)) - holes]
        moves = source.sample(moves, min(len(moves), 40 if jobs else 475))
        jobs.append(
            {"text": typed, "outputs": ["\n".join(grille.card_with(one, size)) for one in moves]}
        )
    for job, result in zip(jobs, in_page("sablon", jobs), strict=True):
        assert result["verdicts"] == [verdict("sablon", job["text"], one) for one in job["outputs"]]


def test_sums_are_exact():
    source = random.Random(4)
    numbers = [
        [source.randint(-(10**digits), 10**digits) for _ in range(25)] for digits in (18, 700)
    ]
    compare("cifru", [f"5\n{' '.join(map(str, row))}\n" for row in numbers])


def test_a_dishs_cycle_and_every_step_are_those_of_a_list_of_its_states():
    source = random.Random(5)
    jobs, expected = [], []
    for size in [1, 2, 3, 4, 5, 6, 7, 8] * 5:
        states = [[[source.random() < 0.4 for _ in range(size)] for _ in range(size)]]
        while states[-1] not in states[:-1]:
            states.append([list(map(bool, row)) for row in dish_after(states[-1], 1)])
        start = states.index(states[-1])
        del states[-1]
        period = len(states) - start
        texts = ["".join("".join("ox"[c] for c in row) + "\n" for row in dish) for dish in states]
        for steps in {0, len(states) - 1, len(states), len(states) + 1, 10**18, 10**400 + 1}:
            asked = [0, steps // 3, steps]
            jobs.append({"text": f"{size}\n{steps}\n{texts[0]}", "steps": list(map(str, asked))})
            cycle = {"start": start, "period": period} if steps >= len(states) else None
            earliest = [min(step, start + (step - start) % period) for step in asked]
            expected.append((cycle, [texts[step] for step in earliest]))
    assert [(result["cycle"], result["dishes"]) for result in in_page("life", jobs)] == expected


def test_any_step_of_a_run_too_long_to_keep_is_reached():
    source = random.Random(9)
    rows = "".join("".join(source.choices("oox", k=160)) + "\n" for _ in range(160))
    asked = [1, 1001, 2049, 2999, 10**18]
    (result,) = in_page(
        "life", [{"text": f"160\n{10**18}\n{rows}", "steps": list(map(str, asked))}]
    )
    assert result["cycle"]["start"] > 2048
    assert result["dishes"] == [in_python("life", f"160\n{at}\n{rows}")["answer"] for at in asked]


def test_a_hard_text_is_refused_unless_python_has_solved_it():
    source = random.Random(1)
    rows = ["".join("AB"[(row + col) % 2] for col in range(30)) for row in range(30)]
    holes = sorted(source.choice(sorted(cells)) for cells in grille.orbits(30))
    expected = "\n".join([*grille.card_with(set(holes), 30), ""])
    typed = "\n".join([grille.read(expected.split(), rows), "30", *rows])
    stranger, own = in_page("sablon", [{"text": typed}, {"text": typed, "known": {"holes": holes}}])
    assert re.fullmatch("too hard for this page.*`gridwright solve sablon`", stranger["refusal"])
    assert own["answer"] == expected


@pytest.mark.parametrize(
    ("name", "typed", "excess"),
    [
        ("sablon", "AAAA\n101\n" + ("A" * 101 + "\n") * 101, "N is 101, and the limit is 100"),
        ("sablon", "A" * 10001 + "\n1\nA\n", "the message has 10001 characters"),
        ("life", "257 1\n" + ("o" * 257 + "\n") * 257, "n is 257, and the limit is 256"),
        ("life", f"1\n{'9' * 1001}\nx\n", "a number may have 1000 digits"),
        ("cifru", "201\n" + "0 " * 201**2, "N is 201, and the limit is 200"),
        ("cifru", "1\n0" + " " * 500_000, "the limit is 500,000 characters"),
    ],
    ids=["sablon", "message", "life", "digits", "cifru", "length"],
)
def test_past_a_limit_an_input_is_refused_with_the_command_that_takes_it(name, typed, excess):
    (result,) = in_page(name, [{"text": typed}])
    assert excess in result["refusal"]
    assert f"`gridwright solve {name}`" in result["refusal"]


def test_the_pages_carry_the_very_messages_that_babel_finds_in_the_scripts():
    carried = set().union(*(messages(bundle(f"{name}/page.js")) for name in tasks.names()))
    found = {
        message.id[0] if message.pluralizable else message.id
        for message in catalogues.extracted()
        if any(re.fullmatch(r"draw/pages/.*\.js", path) for path, _line in message.locations)
    }
    assert len(found) > 200 and carried == found
