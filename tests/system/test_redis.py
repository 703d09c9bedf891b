import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from sqlite3 import connect

import psutil

from benchmarks.live_site import ROOT, Player, Seat, Server, free_port


@contextmanager
def running(command, log, ready, **options):
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, **options)
    try:
        deadline = time.monotonic() + 300
        while ready not in log.read_text():
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield
    finally:
        if process.poll() is None:
            for each in (*psutil.Process(process.pid).children(recursive=True), process):
                each.kill()
        process.wait()


def test_a_hand_is_played_and_reviewed_through_redis_and_a_worker_process(redis_path, tmp_path):
    port, worker_log = free_port(), tmp_path / "worker.log"
    redis = [redis_path, "--port", str(port), "--bind", "127.0.0.1", "--save", ""]
    worker = [sys.executable, "-m", "celery", "-A", "pokerweb", "worker", "-c", "2", "-l", "info"]
    with ExitStack() as stack:
        stack.enter_context(running(redis, tmp_path / "redis.log", "Ready to accept", cwd=tmp_path))
        server = stack.enter_context(Server(tmp_path, REDIS_URL=f"redis://127.0.0.1:{port}/0"))
        stack.enter_context(
            running(worker, worker_log, " ready.", env=server.environment, cwd=ROOT)
        )
        player = Player(server.url)
        table = {"structure": "limit", "format": "cash", "seats": 3, "big_blinds": 100}
        table |= {"opponent_1": "mcts", "opponent_2": "always-call"}
        seat = Seat(stack.enter_context(player.open_socket(player.post("/", table))))
        seat.set_speed("instant")
        end = seat.call_down()
        assert player.wait_for_review(end["review_url"])[0]["options"]
    assert all(f"{task}[" in worker_log.read_text() for task in ("bot_turn", "job_step"))
    with closing(connect(tmp_path / "pokerweb.sqlite3")) as database:
        assert database.execute("select cause from tables_botfault").fetchall() == []
