import socket

import pytest
from django.http.request import validate_host

from victer_web.server.hosts import host_names


@pytest.mark.parametrize(
    ("host", "address", "names"),
    [("films.example", "192.0.2.7", ["films.example"]), ("2001:db8::7", "2001:db8::7", ["[2001:db8::7]"])],
)
def test_a_server_answers_to_the_host_that_it_was_given(host, address, names):
    assert host_names(host, address) == names


@pytest.mark.parametrize("everywhere", ["0.0.0.0", "::"])
def test_a_server_on_every_address_answers_to_its_own_names_alone(everywhere):
    names = host_names(everywhere, everywhere)
    assert names[0] == "localhost"
    assert validate_host(socket.gethostname().lower(), names)
    assert validate_host("127.0.0.1", names)
    assert not validate_host("elsewhere.example", names)
