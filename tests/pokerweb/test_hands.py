import pytest
from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile

from agents.histories.phh_reader import read_phh
from pokerweb.hands.models import StoredHand
from pokerweb.jobs.models import Job
from pokerweb.jobs.tasks import job_step
from tests.hands import SHOWDOWN, read_one


@pytest.fixture
def upload(owner, client, run_jobs):
    def upload(*texts, player=""):
        files = [SimpleUploadedFile(f"{n}.phh", text.encode()) for n, text in enumerate(texts)]
        answer = client.post("/hands/upload/", {"files": files, "player": player})
        run_jobs()
        return client.get(answer.url).text if answer.status_code == 302 else answer.text

    return upload


def test_a_played_hand_is_reviewed_unasked_and_listed(sit, client, run_jobs):
    sit().call_down()
    run_jobs()
    stored = StoredHand.objects.get()
    streets = [decision["street"] for decision in stored.review["decisions"]]
    assert streets == ["preflop", "flop", "turn", "river"]
    assert f"{stored.loss_bb:.2f}" in client.get("/hands/").text
    assert "Monte-Carlo rollouts" in client.get(stored.get_absolute_url()).text


def test_an_upload_is_reviewed_a_decision_at_a_time(upload, client):
    upload(SHOWDOWN, player="BIG")
    url = StoredHand.objects.get(seat=1, net_bb=17.5).get_absolute_url()
    client.get(url)
    client.get(url)
    job, counts = Job.objects.get(kind="review"), []
    for step in (0, 0, 1, 2, 3, 4):  # the repeat is dropped
        job_step(str(job.id), step)
        counts.append(len(client.get(url + "decisions/").json()["decisions"]))
    assert counts == [1, 1, 2, 3, 4, 5]
    assert Job.objects.get(kind="review").state == "done"


def test_an_uploaded_hand_can_be_reviewed_from_another_seat(upload, client, run_jobs):
    upload(SHOWDOWN, player="big")
    url = StoredHand.objects.get().get_absolute_url()
    client.get(url)
    client.post(url + "seat/", {"seat": 0}, follow=True)
    run_jobs()
    assert [d["played"] for d in StoredHand.objects.get().review["decisions"]] == ["fold"]


def test_the_report_names_what_was_left_out(upload):
    report = upload(f"[1]\n{SHOWDOWN}[2]\n{SHOWDOWN.replace('cbr 6', 'cbr 3')}", "hello", SHOWDOWN)
    assert StoredHand.objects.count() == 1
    assert "0.phh, line 11: action 4" in report
    assert "1.phh: no hands found" in report
    assert "Nothing was uploaded" in upload("hello")


def test_the_hero_is_whoever_has_known_cards_most_often(upload):
    other = (
        SHOWDOWN.replace("9c4d", "????").replace("AhKh", "????").replace("p3 sm'", "p3 sm QsQd'")
    )
    upload(SHOWDOWN, other)
    assert list(StoredHand.objects.values_list("seat", flat=True)) == [2, 2]


def test_the_hero_is_chosen_from_the_whole_upload(upload):
    same_table = [SHOWDOWN.replace("41", str(number)) for number in range(300)]
    upload("".join(same_table), SHOWDOWN.replace("'small'", "'new'").replace("'big'", "'newer'"))
    assert set(StoredHand.objects.values_list("seat", flat=True)) == {2}


def test_hands_without_the_hero_are_kept_out_of_the_totals(upload, client):
    strangers = (
        SHOWDOWN.replace("'small'", "'a'").replace("'big'", "'b'").replace("'button'", "'c'")
    )
    upload(SHOWDOWN, SHOWDOWN.replace("41", "42"), strangers)
    page = client.get("/hands/").context
    assert (len(page["page"]), page["counted"], page["net"]) == (3, 2, -1)


def test_uploads_can_be_reseated_and_removed(upload, client, sit):
    sit().call_down()
    upload(SHOWDOWN)
    upload(SHOWDOWN, player="button")
    assert StoredHand.objects.get(source="uploaded").net_bb == -17
    client.post("/hands/upload/remove/")
    assert StoredHand.objects.get().source == "played"


def test_names_stay_text(upload, client):
    upload(SHOWDOWN.replace("'small'", "'</script><img src=x>'"))
    for url in ("/hands/", StoredHand.objects.get().get_absolute_url()):
        assert "<img src=x>" not in client.get(url).text


def test_download_gives_the_hands_back(upload, client):
    async def whole(response):
        return b"".join([piece async for piece in response]).decode()

    second = SHOWDOWN.replace("41", "42")
    upload(SHOWDOWN, second)
    text = async_to_sync(whole)(client.get("/hands/download/"))
    assert list(read_phh(text)) == [read_one(SHOWDOWN), read_one(second)]


def test_a_page_of_hands_is_reviewed_on_request(upload, client, run_jobs):
    upload(SHOWDOWN, SHOWDOWN.replace("41", "42"), player="small")
    client.post("/hands/")
    run_jobs()
    assert not StoredHand.objects.filter(loss_bb=None).exists()
