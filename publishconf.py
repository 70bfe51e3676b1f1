"""What differs when the site is published. The workflow and `invoke preview` use it."""

import os
import sys

sys.path.insert(0, os.path.dirname(__file__))
import pelicanconf
from pelicanconf import *  # noqa: F403

SITEURL = os.environ.get("SITEURL", pelicanconf.SITEURL).rstrip("/")
DELETE_OUTPUT_DIRECTORY = True

if "GITHUB_REPOSITORY" in os.environ and not hasattr(pelicanconf, "NEWS_CLUSTER_REPOSITORY"):
    _server = os.environ.get("GITHUB_SERVER_URL", "https://github.com")
    NEWS_CLUSTER_REPOSITORY = f"{_server}/{os.environ['GITHUB_REPOSITORY']}"
