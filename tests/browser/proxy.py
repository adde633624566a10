"""A reverse proxy on loopback, with the faults of real ones."""

import http.client
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


class _Relay(socketserver.StreamRequestHandler):
    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.upstream)) as upstream, suppress(OSError):
            threading.Thread(target=self._relay_answers, args=[upstream], daemon=True).start()
            while line := self.rfile.readline():
                headers = http.client.parse_headers(self.rfile)
                body = self.rfile.read(int(headers.get("Content-Length", 0)))
                if len(body) > self.server.body_limit:
                    self.wfile.write(b"HTTP/1.1 413 Too Large\r\nContent-Length: 0\r\n\r\n")
                    continue
                cut = self.server.uploaded >= self.server.cut_after
                if cut and line.startswith(b"HEAD"):
                    self.wfile.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")
                    self.server.refusals += 1
                    continue
                if line.startswith(b"PATCH"):
                    if cut:
                        break
                    self.server.uploaded += len(body)
                head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
                upstream.sendall(line + head.encode() + b"\r\n" + body)
            upstream.shutdown(socket.SHUT_RDWR)

    def _relay_answers(self, upstream):
        with suppress(OSError):
            while data := upstream.recv(65536):
                self.connection.sendall(data)
            self.connection.shutdown(socket.SHUT_RDWR)


@contextmanager
def faulty_proxy(upstream, body_limit, cut_after):
    """Answers 413 past `body_limit`, and after `cut_after` bytes hangs up on chunks and fails HEADs."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Relay) as proxy:
        proxy.daemon_threads = True
        proxy.upstream, proxy.body_limit, proxy.cut_after, proxy.uploaded = upstream, body_limit, cut_after, 0
        proxy.refusals = 0
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
