"""judge listen: takes problems from the Competitive Companion browser extension."""

import threading
from argparse import Namespace
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socket import SHUT_WR
from socketserver import ThreadingTCPServer

from judge import companion, report
from judge.errors import JudgeError, cause
from judge.text import MB

BODY_LIMIT_MB = 32
EXTENSIONS = ("chrome-extension://", "moz-extension://", "safari-web-extension://")
STORING = threading.Lock()


class Server(ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    request_queue_size = 128  # a whole contest arrives at once


class Handler(BaseHTTPRequestHandler):
    timeout = 10

    def do_POST(self) -> None:
        status, why = self.take_problem()
        if why:
            report.warn(f"refused a request: {why}")
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def take_problem(self) -> tuple[HTTPStatus, str]:
        # A web page can send JSON's content type only after a preflight, which gets no consent.
        origin, length = self.headers["Origin"], self.headers.get("Content-Length", "")
        if origin is not None and not origin.startswith(EXTENSIONS):
            return HTTPStatus.FORBIDDEN, f"its origin {origin:.80} is not a browser extension"
        if self.headers.get_content_type() != "application/json":
            return HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "its type is not application/json"
        if not length.isdecimal() or len(length) > 20:
            return HTTPStatus.LENGTH_REQUIRED, "it has no valid Content-Length"
        if int(length) > BODY_LIMIT_MB * MB:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"it is over {BODY_LIMIT_MB} MB"
        try:
            delivery = companion.parse(self.rfile.read(int(length)))
        except JudgeError as error:
            return HTTPStatus.BAD_REQUEST, cause(error)
        except TimeoutError:
            return HTTPStatus.REQUEST_TIMEOUT, "it stalled"
        try:
            with STORING:
                companion.store(delivery)
        except (JudgeError, OSError) as error:
            return HTTPStatus.INTERNAL_SERVER_ERROR, cause(error)
        return HTTPStatus.OK, ""

    def handle(self) -> None:
        with suppress(OSError):  # the extension does not wait long for its reply
            super().handle()
            # Closing with a refused body unread would reset the connection and lose the reply.
            self.connection.shutdown(SHUT_WR)
            while self.rfile.read(MB):
                pass

    def log_message(self, *_: object) -> None:
        """No access log: each request prints a line of its own."""

    def log_error(self, format: str, *args: object) -> None:
        report.warn(f"refused a request: {format % args:.200}")


def main(args: Namespace) -> int:
    try:
        server = Server(("127.0.0.1", args.port), Handler)
    except OSError as error:
        advice = "is another listener running? Stop it, or choose --port N"
        raise JudgeError(
            f"cannot listen on port {args.port} ({error.strerror}): {advice}"
        ) from None
    with server:
        port = server.server_address[1]
        try:
            report.say(f"listening on 127.0.0.1:{port}; click the extension's plus; Ctrl-C stops")
            server.serve_forever()
        finally:
            STORING.acquire()  # let an import that has begun finish, and begin no other
    return 0
