import os

import pytest
from hypothesis import HealthCheck, settings

from mailbox_server import Mailbox
from support import Server, Site

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def _plain_environment():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1,localhost")
        for name in list(os.environ):
            if name.startswith(("NEWS_CLUSTER_", "GITHUB_", "SITEURL", "PELICAN_")):
                patch.delenv(name)
        yield


@pytest.fixture
def server():
    started = Server()
    yield started
    started.close()


@pytest.fixture
def site(tmp_path, server):
    return Site(tmp_path / "site", server)


@pytest.fixture
def mailbox(tmp_path):
    started = Mailbox(tmp_path)
    yield started
    started.controller.stop()
