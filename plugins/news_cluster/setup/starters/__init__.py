"""The lists of feeds that a site can start from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ...files import read_text
from ...resources import BRAZILIAN_SOURCES

# It heads a list that nobody has chosen.
NOTICE = (
    "# `news-cluster setup` replaces these feeds with yours, unless you have edited this file.\n"
)
_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Starter:
    file: Path
    settings: Mapping[str, object] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return read_text(self.file)

    def began(self, sources: str) -> bool:
        """Whether that text of a sources file began as this list."""
        return self.file.exists() and self.text.partition("\n")[0] in sources.splitlines()


STARTERS = {
    "general": Starter(_FOLDER / "general.toml"),
    "brazil": Starter(BRAZILIAN_SOURCES),
    "engineers": Starter(
        _FOLDER / "engineers.toml",
        {
            "NEWS_CLUSTER_SECTIONS": {
                "AI": ["LLM", "machine learning", "OpenAI", "Anthropic", "Gemini", "GPU"],
                "Security": {
                    "words": ["CVE", "vulnerability", "ransomware", "malware", "breach", "exploit"],
                    "most": 8,
                },
                "Cloud and DevOps": [
                    "Kubernetes",
                    "AWS",
                    "Terraform",
                    "Docker",
                    "outage",
                    "Postgres",
                ],
                "Programming": ["Python", "Rust", "JavaScript", "compiler", "Linux", "Git"],
                "Industry": ["acquisition", "funding", "lawsuit", "regulation", "layoffs"],
                "Beyond code": ["science", "history", "culture", "games", "health"],
            },
            "NEWS_CLUSTER_INTERESTS": {
                "actively exploited": 1,
                "outage": 1,
                "end of life": 1,
                "open source": 0.5,
                "webinar": -3,
            },
        },
    ),
}


def is_untouched(sources: str) -> bool:
    return any(sources == NOTICE + each.text for each in STARTERS.values() if each.began(sources))
