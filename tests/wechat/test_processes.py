"""Whole runs of the real process, on a machine whose zone is UTC."""

import os
import signal
import socket
import subprocess
import sys

import pytest

from tests.support.command import COMMAND, NOW, jigu
from tests.support.wechat_server import WeChatServer

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")

REMINDER = '{"op": "add_reminder", "title": "取快递", "at": "2026-10-14T10:30"}'
LATER = "2026-10-14T11:00"


@pytest.fixture
def server(monkeypatch):
    with WeChatServer(hold=5) as server:
        monkeypatch.setenv("JIGU_WECHAT_URL", server.url)
        yield server


@pytest.fixture
def start(tmp_path):
    started = []

    def start(command, **variables):
        environment = os.environ | {"JIGU_NOW": NOW, "TZ": "UTC"} | variables
        with (tmp_path / "output").open("ab") as output:
            pipes = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            started.append(subprocess.Popen([*COMMAND, command], env=environment, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()
    assert "Traceback" not in (tmp_path / "output").read_text("utf-8")


@pytest.fixture
def silent_model():
    """It takes the connection and never answers."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        yield {"JIGU_API_KEY": "key", "JIGU_BASE_URL": url, "JIGU_MODEL": "slow", "JIGU_MODE": "model"}


def status():
    return jigu("status", "--json").json


def test_a_life_with_a_slow_model_a_kill_and_a_sigterm(server, start, silent_model):
    slow = silent_model | {"JIGU_TURN_SECONDS": "600"}
    bot = start("wechat", **slow)
    server.say("周五前交线代作业")
    server.wait_until(lambda: server.typing)
    assert status()["wechat"] == "running"
    assert "已经有一个" in jigu("wechat").err
    assert jigu("apply", "-", stdin=REMINDER).status == 0

    server.say("待办")
    server.wait_until(server.is_all_saved)
    bot.kill()
    bot.wait()
    assert (status()["wechat"], server.shown) == ("stopped", [])

    server.typing.clear()
    bot = start("wechat", JIGU_NOW=LATER, **slow)
    server.wait_until(lambda: server.shown and server.typing)
    assert server.texts == ["🔔 提醒：取快递（补发，来迟了，原定今天 10:30）"]
    bot.terminate()
    assert bot.wait(60) == 0

    bot = start("wechat", JIGU_NOW=LATER)
    server.wait_until(lambda: len(server.shown) == 3 and status()["outbox"]["sent"] == 3)
    bot.send_signal(signal.SIGINT)
    assert bot.wait(60) == 0
    assert server.texts[1].startswith("✅") and "1. 线代作业" in server.texts[2]
    assert len(jigu("export").json["todos"]) == 1
    assert status()["outbox"] == {"pending": 0, "sent": 3, "unconfirmed": 0}


def test_watch_delivers_by_the_second_route(server, start):
    jigu("apply", "-", stdin=REMINDER)
    watch = start("watch", JIGU_NOW=LATER, JIGU_NOTIFY_URL=server.route_url)
    server.wait_until(lambda: server.relayed and status()["outbox"]["sent"])
    assert "取快递" in server.relayed[0].text
    assert (status()["watching"], status()["wechat"]) == (True, "not logged in")
    assert "没有程序" not in jigu("chat", "下午3点提醒我交电费").out
    watch.terminate()
    assert watch.wait(60) == 0
    assert "取快递" not in jigu("chat", "待办", now=LATER).out


def test_chat_loads_none_of_the_bots_libraries(tmp_path):
    script = (
        "import atexit, sys; from bots.cli import main; sys.argv[1:] = ['chat', '5分钟后提醒我收衣服']; "
        "atexit.register(lambda: print({'aiohttp', 'apprise', 'apscheduler'} & set(sys.modules))); main()"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True)
    assert "收衣服" in done.stdout and done.stdout.endswith("set()\n")
