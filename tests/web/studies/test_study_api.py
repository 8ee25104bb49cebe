from greenroom.studies.opening import open_study

KEY = {"Idempotency-Key": "a key that is long enough"}
WIZARD = "tasks: [{kind: talk, role: Clerk, systems: {a: {wizard: words}}}]"


def opened(client, tmp_path, text, name="study"):
    return open_study(client.site.host, tmp_path / f"{name}.yaml", text)


def join(client, study, **body):
    return client.post(f"/api/studies/{study.link}/participants", json=body, headers=KEY)


def test_nothing_is_stored_without_consent_and_results_need_the_login(client, tmp_path):
    study = opened(client, tmp_path, WIZARD)
    assert client.get(f"/study/{study.link}").status_code == 200
    assert join(client, study, consent=False).status_code == 422
    assert "Nobody has begun" in client.owner.get("/owner/studies/study").text
    for path in ("", "/report", "/export/answers.csv"):
        assert client.get(f"/owner/studies/study{path}").status_code == 401


def test_a_wizards_link_opens_only_its_own_study(client, tmp_path):
    study, other = (opened(client, tmp_path, WIZARD, name) for name in ("study", "other"))
    talk = f"/api/participants/{join(client, study, consent=True).json()['id']}/steps/0/talk"
    client.post(talk).raise_for_status()
    [waiting] = client.get(f"/api/wizards/{study.wizard_key}/talks").json()["talks"]
    assert waiting["id"] not in client.get(talk).text
    for key, status in ((study.link, 404), (other.wizard_key, 404), (study.wizard_key, 200)):
        reply = client.post(
            f"/api/wizards/{key}/talks/{waiting['id']}/replies", json={"text": "Hi"}
        )
        assert reply.status_code == status


def test_stored_conversations_can_be_rated_and_a_rater_erased(client, tmp_path):
    client.say(id := client.begin(), "What is your name?")
    study = opened(
        client, tmp_path, f"tasks: [{{kind: interaction-quality, conversations: ['{id}']}}]"
    )
    rater = join(client, study, consent=True, participant="ana").json()
    page = client.get(rater["page"]).text
    assert "I am Ines Valk." in page
    assert id not in page
    answer = {"given": {"quality@1": "4"}, "done": True}
    client.post(f"/api/participants/{rater['id']}/steps/0", json=answer).raise_for_status()
    assert client.owner.get("/owner/studies/study/export/rated.jsonl").json()["turns"][1][
        "ratings"
    ] == [4]

    client.owner.delete("/owner/api/participants", params={"participant": "ana"}).raise_for_status()
    assert client.get(rater["page"]).status_code == 404
