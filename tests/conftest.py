import signal

import pytest

pytest.register_assert_rewrite("helpers")

from helpers import Project, needs_compiler  # noqa: E402
from judge.execution.pool import cores  # noqa: E402

# A script's `make test &` starts with SIGINT ignored, and every judge would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # and so does `nohup make test`, with SIGHUP


@pytest.hookimpl(optionalhook=True)  # plain pytest has no xdist
def pytest_xdist_auto_num_workers():
    return cores() + 1  # many tests only wait for a limit to pass


def pytest_itemcollected(item):
    if needs_compiler.mark in item.iter_markers():
        item.add_marker("slow")


@pytest.fixture(params=[[], ["--warm"]], ids=["fresh", "warm"], scope="module")
def mode(request):
    return request.param


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
