"""judge listen: takes problems from the Competitive Companion browser extension."""

import threading
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socket import SHUT_WR
from socketserver import ThreadingTCPServer

from judge.commands._options import integer_in
from judge.commands._storing import check_agreement
from judge.errors import JudgeError, cause
from judge.problem import companion
from judge.problem.creating import place_for
from judge.problem.folders import PROBLEMS
from judge.problem.settings import Settings, read_defaults, read_toml, to_toml
from judge.problem.sources import find_helper, source_files
from judge.problem.store import Samples, locked
from judge.problem.text import MB
from judge.report.terminal import Terminal
from judge.report.wording import counted

BODY_LIMIT_MB = 32
EXTENSIONS = ("chrome-extension://", "moz-extension://", "safari-web-extension://")


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("contest", metavar="CONTEST", nargs="?", help="put new problems in problems/CONTEST/")
    add("--port", metavar="N", type=integer_in(0, 65535), default=10043, help="default: 10043")


def add_samples(
    message: companion.Message, folder: Path, settings: Settings, terminal: Terminal
) -> int:
    """Return how many were new."""
    added = 0
    checker = find_helper(source_files(folder), "checker", warn=lambda _: None)
    with locked(folder):
        samples = Samples(folder, settings, has_checker=checker is not None)
        for stdin, expected in message.tests:
            try:
                case, is_new = samples.add(stdin, expected)
                if is_new:
                    added += 1
                else:
                    check_agreement(case, expected, settings)
            except JudgeError as conflict:
                terminal.warn(cause(conflict))
    return added


def store(message: companion.Message, contest: Path, terminal: Terminal) -> None:
    PROBLEMS.mkdir(exist_ok=True)
    with locked(PROBLEMS):
        known = companion.existing_problem(message, terminal.warn)
        folder = known or companion.new_problem(message, contest)
        settings = Settings(**read_defaults(folder) | read_toml(folder / "problem.toml"))
        added = add_samples(message, folder, settings, terminal)
    news = counted(added, "new sample")
    terminal.say(f"{'found' if known else 'made'} {folder}: {news} ({message.values['name']})")
    for key in ("input_file", "output_file", "interactive"):  # without them, an AC means nothing
        if key in message.values and not getattr(settings, key):
            line = to_toml({key: message.values[key]}).strip()
            terminal.warn(f"{folder}/problem.toml needs the line: {line}")
    for side in message.unsupported:
        left_out = "neither input_file nor output_file" if side == "input" else "no output_file"
        terminal.warn(
            f"{folder}: its {side} file has no fixed name, so {left_out} was put in problem.toml"
        )


class Server(ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    request_queue_size = 128  # a whole contest arrives at once

    def __init__(self, port: int, contest: Path, terminal: Terminal) -> None:
        super().__init__(("127.0.0.1", port), Handler)
        self.contest = contest
        self.terminal = terminal
        self.storing = threading.Lock()


class Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 10

    def do_POST(self) -> None:
        status, why = self.take_problem()
        if why:
            self.log_error("%s", why)
        self.send_response(status)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def take_problem(self) -> tuple[HTTPStatus, str]:
        # A web page can send JSON's content type only after a preflight, which gets no consent.
        origin = self.headers["Origin"]
        length = self.headers.get("Content-Length", "")
        if origin is not None and not origin.startswith(EXTENSIONS):
            return HTTPStatus.FORBIDDEN, f"its origin {origin:.80} is not a browser extension"
        if self.headers.get_content_type() != "application/json":
            return HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "its type is not application/json"
        if not length.isdecimal() or len(length) > 20:
            return HTTPStatus.LENGTH_REQUIRED, "it has no valid Content-Length"
        if int(length) > BODY_LIMIT_MB * MB:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"it is over {BODY_LIMIT_MB} MB"
        try:
            message = companion.parse(self.rfile.read(int(length)))
        except JudgeError as error:
            return HTTPStatus.BAD_REQUEST, cause(error)
        try:
            with self.server.storing:
                store(message, self.server.contest, self.server.terminal)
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
        """Keep no access log: each request prints a line of its own."""

    def log_error(self, format: str, *args: object) -> None:
        self.server.terminal.warn(f"refused a request: {format % args:.300}")


def main(args: Namespace, terminal: Terminal) -> int:
    contest = place_for(args.contest.rstrip("/"), is_contest=True) if args.contest else PROBLEMS
    try:
        server = Server(args.port, contest, terminal)
    except OSError as error:
        advice = "if another listener is running, stop it; or choose --port N"
        raise JudgeError(
            f"cannot listen on port {args.port} ({error.strerror}): {advice}"
        ) from None
    with server:
        port = server.server_address[1]
        try:
            terminal.say(f"listening on 127.0.0.1:{port}; click the extension's plus; Ctrl-C stops")
            server.serve_forever()
        finally:
            server.storing.acquire()  # let an import that has begun finish, and begin no other
    return 0
