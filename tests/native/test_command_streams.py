"""The command as a process of its own, with closed pipes, full disks, terminals and signals."""

import errno
import json
import os
import signal
import subprocess
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path

import pytest

import adaboost_lab
from adaboost_lab.cli import main, streams
from tests.native.command import LI_HANG_X, LI_HANG_Y, command, csv_file

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full or /proc")
posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX limits, signals or terminals")

# The command, with progress shown from the start.
TALKATIVE = """
import sys
from adaboost_lab.cli import main, terminal
terminal.QUIET_SECONDS = terminal.TERMINAL_INTERVAL = 0
sys.exit(main())
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    csv_file(Path("train.csv"), x=LI_HANG_X, y=LI_HANG_Y)


def started(*words, program=("-m", "adaboost_lab"), unbuffered="", **more):
    environment = os.environ | {
        "PYTHONPATH": str(Path(adaboost_lab.__file__).parents[1]),
        "PYTHONIOENCODING": "cp1252",
        "PYTHONUNBUFFERED": unbuffered,
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen([sys.executable, *program, *words], env=environment, **pipes | more)


def complaints(process):
    """Its standard error, less the progress that a slow machine adds."""
    lines = process.stderr.read().decode().splitlines()
    return [line for line in lines if not line.startswith(("Reading", "Training"))]


def with_little_room():
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))


def folder():
    return {path: path.read_bytes() for path in Path().iterdir()}


def test_a_closed_pipe_is_quiet_and_keeps_the_model():
    with started("train", "train.csv", "--save", "m.json") as process:
        process.stdout.close()
        assert complaints(process) == []
    assert process.returncode == 141
    assert command("predict", "m.json", "train.csv").code == 0


def test_a_closed_pipe_as_windows_reports_it(monkeypatch):
    def refuse(text):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(streams, "IS_WINDOWS", True)
    with Path("pipe").open("w") as pipe, redirect_stdout(pipe):
        pipe.write = refuse
        assert main(["train", "train.csv"]) == 141


@linux
@pytest.mark.parametrize("fault", ["closed", "full", "no reader"])
def test_training_goes_on_without_standard_error(fault):
    def spoil():
        if fault == "closed":
            os.close(2)
        else:
            os.dup2(os.open("/dev/full", os.O_WRONLY) if fault == "full" else os.pipe()[1], 2)

    words = ["train", "train.csv", "--save", "m.json", "--json"]
    with started(*words, program=("-c", TALKATIVE), preexec_fn=spoil) as process:
        assert json.load(process.stdout)["stop"] == "target-error"
    assert process.returncode == 0
    assert command("predict", "m.json", "train.csv").code == 0


@linux
@pytest.mark.parametrize("words", ["train train.csv", "train --help"])
def test_a_full_disk_gives_one_line(words):
    with Path("/dev/full").open("w") as full, started(*words.split(), stdout=full) as process:
        assert complaints(process) == ["adaboost-lab: Cannot write “stdout”: No space left on device."]
    assert process.returncode == 2


@posix
def test_a_disk_that_fills_is_noticed_without_a_buffer():
    with (
        Path("out.json").open("w") as out,
        started("train", "train.csv", "--json", stdout=out, unbuffered="1", preexec_fn=with_little_room) as process,
    ):
        assert complaints(process) == ["adaboost-lab: Cannot write “stdout”: File too large."]
    assert process.returncode == 2


@posix
@pytest.mark.parametrize("words", ["train train.csv --save m.json", "predict m.json train.csv --output new.csv"])
def test_a_write_that_fails_changes_no_file(words):
    assert command("train", "train.csv", "--rounds", "1", "--save", "m.json").code == 0
    before = folder()
    with started(*words.split(), preexec_fn=with_little_room) as process:
        assert complaints(process) == [f"adaboost-lab: Cannot write “{words.split()[-1]}”: File too large."]
    assert folder() == before


@pytest.mark.parametrize("target", ["m" * 300, pytest.param("/proc/m.json", marks=linux)])
@pytest.mark.parametrize("words", ["train absent --save", "train absent --export", "predict absent absent --output"])
def test_an_output_is_tried_before_any_input_is_read(words, target):
    assert f"Cannot write “{target}”" in command(*words.split(), target).error


@pytest.mark.parametrize(("stream", "mode", "source"), [("stdin", "rb", "-"), ("stdout", "ab", "train.csv")])
def test_a_file_behind_a_standard_stream_is_never_overwritten(stream, mode, source):
    csv_file(Path("b.csv"), x=LI_HANG_X, y=LI_HANG_Y)
    before = folder()
    with Path("b.csv").open(mode) as file, started("train", source, "--save", "b.csv", **{stream: file}) as process:
        assert "would be overwritten" in complaints(process)[0]
    assert folder() == before


def on_a_terminal(*words):
    screen, device = os.openpty()
    shown = b""
    with started(*words, stdout=device):
        os.close(device)
        with suppress(OSError):  # how Linux ends a terminal's output
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    return shown.decode()


@posix
def test_cells_cannot_drive_a_terminal():
    odd = "\x1b]0;title\x07\x9b2J"
    csv_file(Path("odd.csv"), x=LI_HANG_X, y=[odd if y == 1 else "no" for y in LI_HANG_Y])
    command("train", "odd.csv", "--save", "m.json")
    words = ["predict", "m.json", "odd.csv"]
    assert odd in command(*words).out

    as_csv = on_a_terminal(*words)
    as_json = on_a_terminal(*words, "--json", "--output", "/dev/stdout")
    assert r"\u001b]0;title\u0007\u009b2J" in as_csv
    assert odd in json.loads(as_json)["classes"]
    assert set(as_csv + as_json).isdisjoint("\x1b\x07\x9b")


@posix
def test_ctrl_c_gives_no_traceback():
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with started("train", "-", stdin=subprocess.PIPE, preexec_fn=as_in_a_terminal) as process:
        # More than a pipe holds, so this returns only once the command is reading.
        process.stdin.write(b"1,2\n" * 100_000)
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert (process.communicate(), process.returncode) == ((b"", b"Interrupted.\n"), 130)
