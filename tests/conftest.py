import pytest

pytest.register_assert_rewrite("helpers")

from helpers import Project  # noqa: E402


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
