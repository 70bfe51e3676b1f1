"""Where the files live that sit outside the package in a checkout, and inside it in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent.parent

THEME = str(_ROOT / "themes" / "digest")
WORKFLOW = _ROOT / ".github" / "workflows" / "publish.yml"
PODCAST_PINS = _ROOT / "requirements-podcast.txt"
POST_PINS = _ROOT / "requirements-post.txt"
BRAZILIAN_SOURCES = _ROOT / "sources-pt-BR.toml"
