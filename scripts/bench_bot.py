"""The WeChat bot against a stand-in server: a term of faults, its memory, and the cost of a sweep."""

import argparse
import logging
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from jigu import Assistant, Settings
from jigu.notices.sweep import sweep
from scripts.history import NOW, fill
from scripts.simulated_term import SimulatedTerm, Tally
from tests.support.model_server import ModelServer
from tests.support.student import Student
from tests.support.wechat_rig import pass_first_steps, save_login
from tests.support.wechat_server import WeChatServer

SWEEPS = 200
# What any bot on these two SDKs takes before it does anything.
BASELINE = "import wechatbot, openai; print(flush=True); input()"


def resident_mib(process: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process)])) / 1024


def memory(home: Path, *, second_route: bool) -> Iterator[float]:
    """Of the real process: after start-up, then after a model turn, a plan and a picture."""
    with Student(home) as student:
        student.enrol()
        for number in range(8):
            student.do("add_todo", title=f"作业{number}", due=f"2026-10-{16 + number}", minutes=150)
        pass_first_steps(student.store)
    with WeChatServer(hold=5) as wechat, ModelServer() as model:
        save_login(home, wechat)
        values = model.settings | {"mode": "auto", "home": home, "wechat_url": wechat.url, "now": NOW}
        values |= {"notify_url": wechat.route_url} if second_route else {}
        environment = {name: value for name, value in os.environ.items() if not name.startswith("JIGU_")}
        environment |= {f"JIGU_{name.upper()}": str(value) for name, value in values.items()}
        command = [sys.executable, "-m", "bots.cli", "wechat"]
        bot = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL)
        try:
            wechat.wait_until(lambda: wechat.calls["getupdates"] > 1)
            yield resident_mib(bot.pid)
            for count, text in enumerate(("量子力学难在哪里", "帮我排一下这周", "发张这周的图"), 1):
                wechat.say(text)
                wechat.wait_until(lambda count=count: len(wechat.shown) >= count)
            if not model.requests or "计划排好了" not in wechat.texts[1] or wechat.shown[2].kind != "image":
                raise SystemExit(f"Wanted a model turn, a plan and a picture, but got {wechat.texts}")
            yield resident_mib(bot.pid)
        finally:
            bot.terminate()
            bot.wait()


def baseline_memory() -> float:
    command = [sys.executable, "-c", BASELINE]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        process.stdout.readline()
        taken = resident_mib(process.pid)
        process.communicate(b"\n")
    return taken


def sweep_milliseconds(home: Path, scale: int) -> float:
    fill(home, scale)
    with Assistant(Settings(home), clock=lambda: NOW) as assistant:
        sweep(assistant.context())
        started = time.process_time()
        for _ in range(SWEEPS):
            sweep(assistant.context())
        return 1000 * (time.process_time() - started) / SWEEPS


def print_terms(folder: Path, weeks: int, seed: int) -> bool:
    tallies: list[Tally] = []
    growth = []
    for second_route in (False, True):
        term = SimulatedTerm(folder / f"term-{second_route}", seed, second_route=second_route)
        by_week = [resident_mib(os.getpid()) for _ in term.live(weeks)]
        tallies.append(term.tally)
        growth.append(" / ".join(f"{by_week[week]:.0f}" for week in (0, weeks // 2, -1)))
    print(f"| {weeks} weeks, seed {seed} | WeChat alone | with a second route |\n| --- | --- | --- |")
    for name in tallies[0]:
        print(f"| {name} | {' | '.join(str(tally[name]) for tally in tallies)} |")
    shares = (f"{tally['reminders within 30 s'] / tally['reminders']:.1%}" for tally in tallies)
    print(f"| share on time | {' | '.join(shares)} |")
    print(f"| MiB in the first, middle and last week, with the stand-in | {' | '.join(growth)} |")
    return not any(
        count for tally in tallies for name, count in tally.items() if name.endswith(("lost", "doubled"))
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weeks", type=int, default=18)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    with TemporaryDirectory() as name:
        folder = Path(name)
        print("| resident MiB | after start-up | after a model turn, plan and picture |\n| --- | --- | --- |")
        for label, route in (("`jigu wechat`", False), ("with a second route", True)):
            taken = memory(folder / f"memory-{route}", second_route=route)
            print(f"| {label} | {' | '.join(f'{mib:.0f}' for mib in taken)} |")
        print(f"| baseline: importing the WeChat and model SDKs | | {baseline_memory():.0f} |\n")
        print("| one sweep | CPU ms |\n| --- | --- |")
        for label, scale in (("no history", 0), ("four years of history", 1)):
            print(f"| {label} | {sweep_milliseconds(folder / f'sweep-{scale}', scale):.1f} |")
        print(flush=True)
        return 0 if print_terms(folder, options.weeks, options.seed) else 1


if __name__ == "__main__":
    sys.exit(main())
