import ssl

from kombu import Connection
from kombu.transport import filesystem

from victer_web import services


def connection_to(url, folder):
    url, transport, options, tls = services.broker(url, folder)
    return Connection(url, transport=transport, transport_options=options, ssl=tls)


def test_messages_appear_whole_and_in_order(tmp_path, monkeypatch):
    waiting_while_written, lock = [], filesystem.lock

    def look_and_lock(file, flags):
        """Kombu locks a message between making its file and filling it."""
        waiting_while_written.append(len(list(tmp_path.glob("broker/*.msg"))))
        lock(file, flags)

    monkeypatch.setattr(filesystem, "lock", look_and_lock)
    with connection_to("", tmp_path) as connection, connection.SimpleQueue("long") as queue:
        for number in range(20):
            connection.Producer().publish(number, routing_key="long")
        assert waiting_while_written == list(range(20))
        assert [queue.get_nowait().payload for _ in range(20)] == list(range(20))
    assert not any((tmp_path / "broker").iterdir())


def test_only_rediss_uses_tls_and_it_checks_the_certificate(tmp_path):
    assert not connection_to("redis://127.0.0.1", tmp_path).ssl
    assert connection_to("rediss://127.0.0.1", tmp_path).ssl == {"ssl_cert_reqs": ssl.CERT_REQUIRED}
