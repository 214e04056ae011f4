import json
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from gridwright.cli import life_search
from tests.support import ROOT, run

VERSION_1 = ROOT / "tests" / "data" / "life" / "checkpoint-1.json"


def search(*options):
    return run("life", "search", "--seed", 1, *options)


def test_the_summary_starts_with_the_rarest_and_names_a_soup_that_leaves_it():
    lines = search("--soups", 20).stdout.splitlines()
    assert lines[0] == "20 soups of seed 1 under B3/S23: 602 objects of 10 kinds"
    assert lines[2] == "  1  soup_1_16  long boat  xs7_25ac"
    assert lines[-1] == "198  soup_1_0   block      xs4_33"
    assert "1  long boat  xs7_25ac" in run("life", "info", "soup_1_16").stdout


def test_json():
    census = json.loads(search("--soups", "2e1", "--json").stdout)
    block = {"apgcode": "xs4_33", "name": "block", "count": 198, "soup": "soup_1_0"}
    assert census.pop("objects")[0] == block
    assert (census.pop("unsettled"), census.pop("growing")) == ([], [])
    assert census == {"soups": 20, "seed": 1, "rule": "B3/S23", "symmetry": "C1"}


def test_a_symmetric_soups_name_is_a_pattern():
    lines = search("--soups", 20, "--symmetry", "d8_1").stdout.splitlines()
    assert lines[0].startswith("20 D8_1 soups of seed 1 under B3/S23")
    _, soup, *_, apgcode = lines[2].split()
    assert soup.endswith("_D8_1") and apgcode in run("life", "info", soup).stdout


def test_soups_that_do_not_settle_are_listed():
    lines = search("--soups", 1, "--rule", "B2/S").stdout.splitlines()
    assert lines[-2:] == ["Not seen to settle, and not counted:", "  soup_1_0"]


def test_ctrl_c_prints_the_census_so_far(monkeypatch):
    def interrupt(done, total):
        if done > 10:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(life_search, "progress_bar", contextmanager(lambda _: (yield interrupt)))
        cut = search("--soups", "10^9", "--json")
    assert (cut.exit_code, cut.stderr) == (130, "interrupted\n")
    assert cut.stdout == search("--soups", json.loads(cut.stdout)["soups"], "--json").stdout


def test_an_absurd_count_gets_one_line():
    result = search("--soups", "10^99")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)


def test_a_checkpoint_of_version_1_goes_on_as_one_unbroken_search(tmp_path):
    path = tmp_path / "hunt.json"
    path.write_bytes(VERSION_1.read_bytes())
    saved = json.loads(path.read_bytes())
    assert saved["unsettled"]
    soups = saved["soups"] + 3
    settings = [f"--{key}={saved[key]}" for key in ("seed", "rule", "symmetry")]
    whole = run("life", "search", "--soups", soups, *settings, "--json").stdout
    assert run("life", "search", "--soups", soups, "--checkpoint", path, "--json").stdout == whole
    assert json.loads(path.read_bytes()) == {"version": 1, **json.loads(whole)}
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_checkpoint_that_an_editor_saved_keeps_what_it_lists(tmp_path, encoding):
    path = tmp_path / "hunt.json"
    census = json.loads(search("--soups", 5, "--json").stdout)
    census |= {"unsettled": ["soup_1_2", "soup_1_4"], "growing": ["soup_1_4"]}
    census["objects"].append({"apgcode": None, "name": None, "count": 1, "soup": "soup_1_3"})
    census["objects"].sort(key=lambda find: (-find["count"], find["apgcode"] or ""))
    path.write_text(json.dumps({"version": 1, **census}, indent=2), encoding, newline="\r\n")
    again = search("--soups", 5, "--checkpoint", path, "--rule", "23/3", "--json")
    assert json.loads(again.stdout) == census


@pytest.mark.parametrize(
    ("old", "new", "options", "message"),
    [
        ("", "", ["--seed", 2], "its seed is 1, not 2"),
        ("", "", ["--rule", "B36/S23"], "its rule is B3/S23, not B36/S23"),
        ("", "", ["--symmetry", "C2_4"], "its symmetry is C1, not C2_4"),
        ("", "", ["--soups", 19], "already has 20 soups"),
        ("[]}", "[", [], "expected a checkpoint's JSON"),
        ("{", "[" * 10**4, [], "expected a checkpoint's JSON"),
        ('"version": 1', '"version": 2', [], "its version is 2"),
        ('"version": 1,', "", [], '"version" is missing'),
        ('"soups": 20', '"soups": 10', [], "not among its own"),
        ('"seed": 1', '"seed": 3', [], "not among its own"),
        ('"count": 198', '"count": "198"', [], '"count" is missing or of the wrong type'),
        ('"count": 198', '"count": 0', [], "too small"),
        ('"objects": [', '"objects": [7, ', [], '"count" is missing'),
        ("xs4_33", "xp2_7", [], "listed twice"),
        ('"unsettled": []', '"unsettled": [[]]', [], "not among its own"),
        ('"growing": []', '"growing": ["soup_1_2"]', [], "not among the unsettled"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_checkpoint_that_does_not_fit_is_left_alone(tmp_path, old, new, options, message):
    path = tmp_path / "hunt.json"
    search("--soups", 20, "--checkpoint", path)
    path.write_bytes(data := path.read_bytes().replace(old.encode(), new.encode()))
    result = run("life", "search", "--soups", 30, "--checkpoint", path, *options)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert result.stderr.startswith(f"{path}:") and message in result.stderr
    assert path.read_bytes() == data


def test_a_checkpoint_that_cannot_be_written_is_refused_before_the_search(tmp_path):
    result = search("--soups", "10^12", "--checkpoint", tmp_path / "missing" / "hunt.json")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM"])
def test_a_search_survives_a_signal(tmp_path, name):
    path = tmp_path / "hunt.json"
    hurried = "from gridwright import cli; from gridwright.cli import life_search as s; "
    command = [sys.executable, "-c", hurried + "s._CHECKPOINT_SECONDS = 0; cli.main()"]
    options = ["--soups", "10^12", "--symmetry", "D8_4", "--json"]
    command += ["life", "search", *options, "--checkpoint", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            while not path.exists() or json.loads(path.read_bytes())["soups"] < 20:
                assert process.poll() is None
                time.sleep(0.02)
            process.send_signal(getattr(signal, name))
            printed = process.communicate()[0]
        finally:
            process.kill()
    saved = json.loads(path.read_bytes())
    assert process.returncode == -getattr(signal, name)
    if name == "SIGTERM":
        assert {"version": 1, **json.loads(printed)} == saved
    options[1] = saved["soups"] + 50
    whole = run("life", "search", *options, "--seed", saved["seed"]).stdout
    assert run("life", "search", *options, "--checkpoint", path).stdout == whole


@pytest.mark.slow
def test_a_dask_cluster_may_lose_a_worker(monkeypatch):
    from distributed import LocalCluster

    whole, killed_at = search("--soups", 3000, "--json").stdout, []
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=50, **options) as cluster:
        victim = cluster.workers[0].process.process

        def kill_one(done, total):
            if done > total // 10 and not killed_at:
                killed_at.append(done)
                cluster.sync(victim.kill)

        monkeypatch.setattr(life_search, "progress_bar", contextmanager(lambda _: (yield kill_one)))
        result = search("--soups", 3000, "--json", "--scheduler", cluster.scheduler_address)
        assert killed_at[0] < 3000 and not victim.is_alive()
    assert (result.exit_code, result.stdout) == (0, whole)


@pytest.mark.slow
def test_a_scheduler_that_dies_while_results_are_fetched_gets_one_line():
    serve = """if True:
        import os
        from distributed import LocalCluster
        options = dict(host="127.0.0.1", dashboard_address=None, worker_dashboard_address=None)
        cluster = LocalCluster(n_workers=1, processes=False, protocol="tcp", **options)
        cluster.scheduler.handlers["gather"] = lambda keys, **_: os._exit(0)
        print(cluster.scheduler_address, flush=True)
        input()
    """
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", serve], **pipes) as scheduler:
        command = [sys.executable, "-m", "gridwright", "life", "search", "--soups", "99"]
        command += ["--seed", "5", "--scheduler", scheduler.stdout.readline().strip()]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert "the cluster failed" in done.stderr and done.stdout.startswith("0 soups of seed 5")


def test_a_scheduler_that_does_not_answer_gets_one_line(monkeypatch):
    monkeypatch.setattr("gridwright.life.searches.soups.cluster._CONNECTING_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = search("--soups", 5, "--scheduler", f"127.0.0.1:{deaf.getsockname()[1]}")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert "no Dask scheduler answers" in result.stderr


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = search("--soups", 5, "--scheduler", "never-used")
    assert result.exit_code == 2 and "pip install 'gridwright[cluster]'" in result.stderr
