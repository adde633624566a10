def test_every_path_outside_the_api_gives_the_front_end(stranger, settings, tmp_path):
    settings.STATIC_ROOT = tmp_path
    assert "make setup" in stranger.get("/").text

    (tmp_path / "app").mkdir()
    (tmp_path / "app" / "index.html").write_text("<title>ViCTer</title>")
    page = stranger.get("/projects/3/videos/4?frame=7")
    assert page.text == "<title>ViCTer</title>"
    assert page.headers["Cache-Control"] == "no-cache"
    assert page.headers["X-Frame-Options"] == "DENY"


def test_an_unknown_route_is_refused_in_the_usual_shape(stranger):
    for path in ("/api/nothing/", "/static/app/assets/nothing.js"):
        response = stranger.get(path)
        assert (response.status_code, response.json()["code"]) == (404, "not_found")


def test_an_unknown_host_name_is_told_of_the_setting(stranger):
    response = stranger.get("/healthz", headers={"Host": "films.example"})
    assert response.status_code == 400
    assert "VICTER_ALLOWED_HOSTS" in response.json()["detail"]


def test_malformed_json_is_refused_in_the_usual_shape(owner):
    for body in ("{", "[]", "null", '{"name": ""}', '{"name": "\\ud800"}'):
        response = owner.post("/api/projects/", content=body, headers={"Content-Type": "application/json"})
        assert response.status_code == 400, body
        assert response.json().keys() >= {"detail", "code"}
