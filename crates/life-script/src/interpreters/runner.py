"""Runs one Golly script for `life`. The arguments are the script, the commands, and the folders of packages.

A call is a line of JSON on standard error, after the character 1. Its reply is a line on standard input.
A run of `setcell` calls travels with the next call, as `gathering.rs` explains.
"""

import json
import os
import runpy
import sys
import traceback
import types
from collections.abc import Callable
from typing import Any

script, names, *folders = sys.argv[1:]
# The programs that a script starts must not read the replies.
replies = os.fdopen(os.dup(0), "rb")
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
calls = sys.stderr.buffer
MOST_GATHERED = 60_000
gathered: list[tuple[int, int, int]] = []
# The values of x, y and state that can be gathered.
limits: list[range] = []


def plain(value: Any) -> Any:
    """What stands for a number or a list, such as NumPy's types."""
    return value.tolist() if hasattr(value, "tolist") else list(value)


def command(name: str) -> Callable[..., Any]:
    def call(*arguments: Any) -> Any:
        # As in Golly, a fraction in a list is cut to a whole number.
        whole = [[*map(int, value)] if isinstance(value, list) else value for value in arguments]
        calls.write(b"\1" + json.dumps([name, whole, gathered], default=plain).encode() + b"\n")
        calls.flush()
        gathered.clear()
        result, error, ends = json.loads(replies.readline() or b'[null, "", null]')
        limits[:] = [range(least, most + 1) for least, most in ends or []]
        if error is not None:
            raise RuntimeError(error) if error else KeyboardInterrupt()
        return tuple(result["tuple"]) if isinstance(result, dict) else result

    return call


def setcell(x: int, y: int, state: int) -> None:
    are_whole = type(x) is type(y) is type(state) is int
    if (
        limits
        and are_whole
        and x in limits[0]
        and y in limits[1]
        and state in limits[2]
        and len(gathered) < MOST_GATHERED
    ):
        gathered.append((x, y, state))
    else:
        command("setcell")(x, y, state)


def getpattern() -> Any:
    return __import__("life").Pattern.parse(command("_export")())


def setpattern(pattern: Any) -> None:
    command("_import")(pattern.__reduce__()[1][0])


golly = sys.modules["golly"] = types.ModuleType("golly")
vars(golly).update(
    {name: command(name) for name in names.split()}, setcell=setcell, getpattern=getpattern, setpattern=setpattern
)
sys.argv = [script]
sys.path.extend(folders)
try:
    runpy.run_path(script, run_name="__main__")
except KeyboardInterrupt:
    pass
except Exception as error:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [
        frame for frame in report.stack if not frame.filename.startswith("<") and "runpy" not in frame.filename
    ]
    command("continue")("".join(report.format()))
finally:
    if gathered:
        command("continue")("")
