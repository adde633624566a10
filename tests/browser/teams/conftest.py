from contextlib import closing

import pytest

from tests.live_server import PASSWORD


@pytest.fixture
def joined(api, server, project, other_page):
    """Makes the page of a new account that has joined the project. Names must differ from test to test."""

    def join(username, role):
        link = api.post("/api/invitations/", json={"project": project, "role": role}).json()["path"]
        account = {"token": link.partition("#")[2], "username": username, "password": PASSWORD}
        with closing(server.stranger()) as client:
            client.post("/api/join/account/", json=account).raise_for_status()
            cookies = [
                {"name": key, "value": value, "url": server.url} for key, value in client.cookies.items()
            ]
        page = other_page()
        page.context.add_cookies(cookies)
        return page

    return join
