"""Install from a wheel and from git, and each time build a site outside the checkout."""

import json
import os
import subprocess
import sys
import tempfile
import venv
from datetime import UTC, datetime
from pathlib import Path

from news_cluster.cli.serve import serve_folder

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))
from demo.feeds import sample_feeds  # noqa: E402


def run(*command: object, cwd: Path) -> None:
    environment = os.environ | {"no_proxy": "127.0.0.1"}
    subprocess.run(list(map(str, command)), cwd=cwd, env=environment, check=True)


def build_site(folder: Path, scripts: Path, urls: list[str], theme: str) -> None:
    (folder / "content").mkdir(parents=True)
    settings = f'import news_cluster\nPATH = "content"\nTIMEZONE = "UTC"\nTHEME = {theme}\n'
    (folder / "pelicanconf.py").write_text(settings, encoding="utf-8")
    sources = "".join(f'[[source]]\nurl = "{url}"\n' for url in urls)
    (folder / "sources.toml").write_text(sources, encoding="utf-8")
    run(scripts / "news-cluster", "init", cwd=folder)
    run(scripts / "news-cluster", "ci", "build", cwd=folder)
    stories = json.loads((folder / "output/news/stories.json").read_bytes())["stories"]
    widest = max(stories, key=lambda story: story["coverage_count"])
    page = (folder / "output" / widest["url"]).read_text(encoding="utf-8")
    if "Covered by 6 sources" not in page:
        raise SystemExit(f"{folder.name}: the widest story is not as expected: {widest['title']}")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        port = serve_folder(scratch)
        urls = []
        for number, feed in enumerate(sample_feeds(datetime.now(UTC)).values()):
            (scratch / f"{number}.xml").write_text(feed, encoding="utf-8")
            urls.append(f"http://127.0.0.1:{port}/{number}.xml")

        run(sys.executable, "-m", "build", "--outdir", scratch / "dist", cwd=ROOT)
        venv.create(scratch / "venv", with_pip=True)
        scripts = scratch / "venv" / "bin"
        installs = {
            "wheel": (next((scratch / "dist").glob("*.whl")), "news_cluster.THEME"),
            "git": (f"git+{ROOT.as_uri()}", '"notmyidea"'),
        }
        for label, (package, theme) in installs.items():
            run(scripts / "pip", "install", "-q", package, cwd=scratch)
            build_site(scratch / label, scripts, urls, theme)
            run(scripts / "pip", "uninstall", "-qy", "pelican-news-cluster", cwd=scratch)
            print(f"The {label} install builds a site.", flush=True)


if __name__ == "__main__":
    main()
