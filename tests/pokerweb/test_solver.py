import threading
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from pokerweb.hands.models import StoredHand
from pokerweb.jobs.models import Job
from pokerweb.solver import presets, setup_views
from pokerweb.solver.models import Piece, Solve
from tests.hands import SHOWDOWN
from tests.jobs import job_step
from tests.spots import POLAR, TURN

pytestmark = pytest.mark.django_db(transaction=True)  # a thread solves
ENDLESS = {"spot": TURN | {"oop_range": "random", "ip_range": "random"}, "target": 0.001}


@pytest.fixture(autouse=True)
def no_solver_is_left_running():
    yield
    Job.objects.update(state="cancelled")
    for thread in (each for each in threading.enumerate() if each.name == "solver"):
        thread.join()


@pytest.fixture
def send(owner, client):
    def send(action="start", **order):
        return client.post(
            f"/study/solver/{action}/", order, content_type="application/json"
        ).json()

    return send


def step_until(is_ready):
    while not is_ready(Solve.objects.get()):
        job = Job.objects.get()
        assert job.is_active
        job_step(str(job.id), job.step)


def test_a_spot_is_solved_walked_exported_and_removed(send, client, run_jobs):
    url = send(spot=TURN, title="<img src=x>")["url"]
    run_jobs()
    assert "&lt;img src=x&gt;" in client.get(url).text
    assert client.get(url + "progress/").json()["checks"][-1]["exploitability_pct"] <= 0.5
    node = client.get(url + "node/", {"line": "bet 30,call,7d"}).json()
    assert [step["kind"] for step in node["steps"]] == ["decision", "decision", "deal", "decision"]
    assert sum(each["ev"] for each in node["ranges"]) == pytest.approx(120, abs=0.01)
    assert len(client.get(url + "cards/", {"line": "check,check"}).json()["report"]["cards"]) == 48
    assert client.get(url + "node/", {"line": "bet 31"}).status_code == 404
    assert "solution-" in client.get(url + "export/")["Content-Disposition"]
    assert (
        client.get("/study/solver/", {"from": Solve.objects.get().id}).context["page"]["order"][
            "spot"
        ]["pot"]
        == 60
    )
    client.post(url + "remove/")
    assert not Piece.objects.exists()


def test_a_solve_can_be_stopped_and_kept_or_cancelled(send, client, run_jobs):
    url = send(**ENDLESS)["url"]
    step_until(lambda solve: solve.checks)
    client.post(url + "stop/")
    run_jobs()
    assert "short of the target" in client.get(url).text
    client.post(url + "remove/")
    Job.objects.all().delete()
    url = send(**ENDLESS)["url"]
    step_until(lambda solve: solve.checks)
    client.post(f"/jobs/{Job.objects.get().id}/cancel/")
    for thread in (each for each in threading.enumerate() if each.name == "solver"):
        thread.join()
    assert "was cancelled" in client.get(url).text
    assert not Piece.objects.exists()


@pytest.mark.parametrize(("attempts", "outcome"), [(1, "exploitable"), (3, "kept stopping")])
def test_a_solve_whose_worker_died_starts_again_a_few_times(
    send, client, run_jobs, attempts, outcome
):
    url = send(spot=POLAR)["url"]
    Solve.objects.update(
        attempt=attempts, stage="saving", heartbeat=timezone.now() - timedelta(minutes=1)
    )
    Piece.objects.create(solve=Solve.objects.get(), dealt="", data=b"half of it")
    run_jobs()
    assert outcome in client.get(url).text


def test_what_is_wrong_or_too_much_is_refused_before_any_job(send, settings, monkeypatch):
    assert send("estimate", spot=POLAR)["nodes"] == 4
    assert "ip_range: it is empty" in send(spot=POLAR | {"ip_range": "Ts9s"})["error"]
    assert "minutes" in send(spot=POLAR, minutes=999)["error"]
    monkeypatch.setattr(setup_views, "MAX_SOLUTIONS", 0)
    assert "remove one" in send(spot=POLAR)["error"]
    settings.SOLVER_MEMORY_MB = 1
    assert "1 MB are allowed" in send(**ENDLESS)["error"]
    assert not Job.objects.exists()


def test_the_time_is_estimated_from_the_size_and_from_earlier_solves(send, owner, settings):
    settings.SOLVER_THREADS = 1
    spot = presets.EXAMPLE | {"board": "Ks9h4h", "sizes": presets.SIZES["Simple"]}
    flop, turn = (send("estimate", spot=spot | {"board": b}) for b in ("Ks9h4h", "Ks9h4h2c"))
    assert flop["seconds"] > 20 * turn["seconds"]
    assert send("estimate", spot=spot, target=0.1)["seconds"] > 2 * flop["seconds"]
    summary = {"seconds": 900, "iterations": 120, "memory_mb": flop["megabytes"], "bits": 16}
    limits = {"target_pct": 0.5, "deadline_seconds": 1000}
    Solve.objects.create(owner=owner, spot=spot, stage="solved", summary=summary, **limits)
    again = send("estimate", spot=spot)
    assert (round(again["seconds"]), again["is_late"], flop["is_late"]) == (900, True, False)


def test_every_preset_makes_a_spot(send):
    for text in presets.RANGES.values():
        assert "error" not in send("estimate", spot=POLAR | {"oop_range": text})
    for sizes in presets.SIZES.values():
        assert "error" not in send("estimate", spot=presets.EXAMPLE | {"sizes": sizes})


def test_practice_hides_the_solvers_cards_until_the_end(send, client, run_jobs):
    url = send(spot=POLAR)["url"] + "play/hand/"
    run_jobs()
    during = client.get(url, {"deal": "a", "seat": "OOP"})
    after = client.get(url, {"deal": "a", "seat": "OOP", "choices": "bet 100"}).json()
    assert '"K' not in during.text
    assert after["scene"]["seats"][0]["cards"] == during.json()["scene"]["seats"][0]["cards"]
    assert [card[0] for card in after["scene"]["seats"][1]["cards"]] == ["K", "K"]
    assert sum(seat["net"] for seat in after["scene"]["seats"]) == 100
    assert after["verdicts"][0]["grade"] in ("best", "good")


def test_a_reviews_decision_opens_filled_in(upload, send, client, run_jobs):
    upload(SHOWDOWN, hero="big")
    hand = {"hand": StoredHand.objects.get().id}
    order = client.get("/study/solver/", hand | {"step": 8}).context["page"]["order"]
    assert (order["spot"]["pot"], order["spot"]["added"]) == (29, ["bet 20"])
    url = send(**order)["url"]
    run_jobs()
    node = client.get(url + "node/").json()
    assert "bet 20" in node["steps"][0]["actions"]
    edited = client.get("/study/solver/", {"from": Solve.objects.get().id}).context["page"]
    assert edited["order"]["opening"] == order["opening"]
    assert order["opening"]["hand"] in [each["hand"] for each in node["ranges"][0]["hands"]]
    assert (
        "only heads-up decisions after the flop"
        in client.get("/study/solver/", hand | {"step": 2}).text
    )


def test_a_raked_hand_opens_with_its_rake(upload, client):
    upload(SHOWDOWN + "winnings = [0, 66, 0]\n", hero="big")
    page = client.get("/study/solver/", {"hand": StoredHand.objects.get().id, "step": 8})
    assert page.context["page"]["order"]["spot"]["rake"]["percent"] == 5


def test_nobody_reaches_anothers_solution(send, outsider, run_jobs):
    url = send(spot=POLAR)["url"]
    run_jobs()
    for other in (outsider, Client()):
        for end in ("", "progress/", "node/", "cards/", "export/", "play/", "play/hand/"):
            assert other.get(url + end).status_code == 404
        assert {other.post(url + end).status_code for end in ("stop/", "remove/")} == {404}
        assert other.get("/study/solver/", {"from": Solve.objects.get().id}).status_code == 404
