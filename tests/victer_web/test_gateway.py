def test_media_is_served_whole_or_by_range(owner, video):
    url = owner.get(f"/api/videos/{video.pk}/").json()["proxy_url"]
    content = (video.folder / "proxy.mp4").read_bytes()

    whole = owner.get(url, headers={"Accept": "video/*"})
    assert whole.content == content
    assert whole.headers["Content-Type"] == "video/mp4"
    assert whole.headers["X-Content-Type-Options"] == "nosniff"
    assert "X-Send-File" not in whole.headers

    part = owner.get(url, headers={"Range": "bytes=100-199"})
    assert (part.status_code, part.content) == (206, content[100:200])
    assert part.headers["Content-Range"] == f"bytes 100-199/{len(content)}"
    assert owner.get(url, headers={"Range": f"bytes={len(content)}-"}).status_code == 416
    assert owner.head(url).headers["Content-Length"] == str(len(content))


def test_a_body_past_the_limit_is_refused_whether_announced_or_not(stranger, settings):
    body = bytes(settings.MAX_REQUEST_BYTES + 1)
    for content in (body, iter([body])):
        response = stranger.post("/api/session/", content=content)
        assert (response.status_code, response.json()["code"]) == (413, "too_large")
        assert "8 MiB" in response.json()["detail"]


def test_pictures_and_chunks_may_be_larger_than_other_bodies(stranger, settings):
    body = bytes(settings.MAX_REQUEST_BYTES + 1)
    assert stranger.post("/api/faces/", content=body).status_code == 401
    assert stranger.post("/api/uploads/", content=body).status_code == 401
