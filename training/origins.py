"""Where each labelled day comes from: files of public GitHub repositories, at pinned commits."""

from dataclasses import dataclass

import formats
import specialist_formats


@dataclass(frozen=True)
class Origin:
    """A file, or a folder of files, that holds items of some days."""

    days: tuple[str, ...]  # patterns for their names
    repository: str
    commit: str
    path: str  # {date} stands for the date in a day's name
    reader: formats.Reader
    since: str = ""  # for a file that is overwritten: every version from this date on is read


ORIGINS = (
    Origin(
        days=("en-2026-01-*",),
        repository="rumca-js/RSS-Link-Database-2026",
        commit="3cc7fea7407e2665a2805b928386243166d3a58f",
        path="2026/01/{date}",
        reader=formats.link_database,
    ),
    Origin(
        days=("br-2024-09-06",),
        repository="WSantos79/BrasilNoticias",
        commit="e3d80ce6a7c4745fb4f932491ce8409e8976b766",
        path="dados.js",
        reader=formats.brasil_noticias,
    ),
    Origin(
        days=("br-2026-06-*",),
        repository="amandarbmarques/monitor-noticias",
        commit="1839c43ea8d24607ff420d0cffdac4be829f53c8",
        path="noticias.db",
        reader=formats.monitor_noticias,
    ),
    Origin(
        days=("pt-2026-08-*",),
        repository="celine-mestre/radar-noticias",
        commit="7ca449361ee37a4e0d0691e7e1dbdac7e465f887",
        path="arquivo.json",
        reader=formats.radar_portuguese,
    ),
    Origin(
        days=("es-2026-08-04", "fr-2026-08-04", "mix-2026-08-05"),
        repository="celine-mestre/radar-noticias",
        commit="55dcdafacd29b34132ea61e78ab472766d6fe2a1",
        path="corpus.json",
        reader=formats.radar_international,
        since="2026-08-04",
    ),
    Origin(
        days=("mix-2026-08-05",),
        repository="celine-mestre/radar-noticias",
        commit="55dcdafacd29b34132ea61e78ab472766d6fe2a1",
        path="arquivo.json",
        reader=formats.radar_international,
        since="2026-08-05",
    ),
    Origin(
        days=("mix-2026-08-05",),
        repository="fuweineng/global-news-24h",
        commit="7bd806823e632b502f1d42ea0777f27c9b493aa2",
        path="data/news.json",
        reader=formats.global_news,
        since="2026-08-05",
    ),
    Origin(
        days=("mix-2026-04-*", "mix-2026-05-*"),
        repository="Ayorinha/global-tech-news-ai",
        commit="8a5deda3a89e3853fcae53957a9d6dce63c7556e",
        path="data/news.json",
        reader=formats.tech_news,
        since="2026-04-06",
    ),
    Origin(
        days=("mix-2026-04-*", "mix-2026-05-*"),
        repository="fuweineng/global-news-24h",
        commit="81fd40a7e1b4d9ae20b012e5e5c681002703eeb9",
        path="data/news.json",
        reader=formats.global_news,
        since="2026-04-06",
    ),
    Origin(
        days=("hn-2026-06-29",),
        repository="tristonw/daily-tech-digest-repo",
        commit="22679e97954f651cee8b97fbe9b9c0d2fe061eec",
        path="data/raw",
        reader=formats.hacker_news_sightings,
    ),
    Origin(
        days=("sec-2025-12-12",),
        repository="g0ph3r/S33R",
        commit="bebe66eb4476da8bde21beac4bdc9e4cfd9a5493",
        path="data/archive/monthly/2025/2025-12.json",
        reader=formats.security_news,
    ),
    Origin(
        days=("sec-2026-02-08",),
        repository="g0ph3r/S33R",
        commit="3b7c6c6f4e09eaa4555bfd3552763655345d924b",
        path="data/archive/monthly/2026/2026-02.json",
        reader=formats.security_news,
    ),
    # This collection keeps a week at a time, and has moved its folder twice.
    Origin(
        days=("dev-2026-07-*",),
        repository="xkef/swe-digest",
        commit="0e4b26fd73b457c35794db492f851f2b4fb8afa1",
        path="data/hn",
        reader=specialist_formats.hacker_news_times,
    ),
    Origin(
        days=("dev-2026-07-*",),
        repository="xkef/swe-digest",
        commit="2f944174962b442daab8d4bd0929581d0e02c8e1",
        path="snapshots/hn",
        reader=specialist_formats.hacker_news_times,
    ),
    Origin(
        days=("dev-2026-07-*",),
        repository="xkef/swe-digest",
        commit="062c5734b661a4cb6a83c4e209b4b937ea8c52a6",
        path="data/snapshots/hn",
        reader=specialist_formats.hacker_news_times,
    ),
    Origin(
        days=("dev-2026-07-*",),
        repository="tristonw/daily-tech-digest-repo",
        commit="dce57be8528ce702c60c8d1e0b0fc19156483374",
        path="data/raw",
        reader=specialist_formats.hacker_news_texts,
    ),
    Origin(
        days=("dev-2026-07-*",),
        repository="kherrick/lobsters",
        commit="b2702f05019f7531041455a3919ae4b23f503c75",
        path="archives/2026/{date}/index.md",
        reader=specialist_formats.lobsters,
    ),
    Origin(
        days=("dev-2026-07-*",),
        repository="priyanshu965/Cyberwatch",
        commit="24cc4c02c6f13a8902018102d3097a28e54fbf49",
        path="data/intel.json",
        reader=specialist_formats.cyberwatch,
        since="2026-07-14",
    ),
    Origin(
        days=("dev-2026-07-*",),
        repository="yasinmiran/sift",
        commit="a6fae04ec233e6b104839d312bfa3c45e3b21c56",
        path="data/items",
        reader=specialist_formats.sift,
    ),
    Origin(
        days=("dev-2026-07-*",),
        repository="Sid-Romero/sentinel-ops",
        commit="31000bfe6fa33c78134096a1e3d50a7083cb7a34",
        path="output",
        reader=specialist_formats.sentinel,
    ),
    Origin(
        days=("dev-2026-07-*",),
        repository="devopscaptain/aws-whats-new",
        commit="4ad9b689d68fbcfe1b3d789ac569c1b81eba8276",
        path="public/data/whats-new.json",
        reader=specialist_formats.aws_news,
        since="2026-07-14",
    ),
    Origin(
        days=("dev-2026-07-*",),
        repository="kinccc/cloud-updates-notebooklm",
        commit="7a8d824d5c351cf32237971236ade532e682681c",
        path="cloud_updates.md",
        reader=specialist_formats.cloud_updates,
        since="2026-07-14",
    ),
    Origin(
        days=("dev-2026-07-*",),
        repository="trend-scanner/trend-scan",
        commit="03b20d9f21ba9c35ba23b779c5637b2f806e8747",
        path="data/raw",
        reader=specialist_formats.trend_scan,
    ),
    Origin(
        days=("dev-2026-07-*",),
        repository="koonn/curation-fyi",
        commit="94c5fb0ddedc1231eed109d033bf1465050cd5d6",
        path="data/articles/2026-07.jsonl",
        reader=specialist_formats.curation,
    ),
    Origin(
        days=("dev-2026-07-*",),
        repository="xxxxxthhh/SignalFeed",
        commit="2cae4d4d8da77eaf6fb9da15e029379cb5a9f3b7",
        path="data/articles",
        reader=specialist_formats.signal_feed,
    ),
    Origin(
        days=("niche-2026-08-*",),
        repository="Trafalgardi/game-news-aggregator",
        commit="2558f212bc3dd44175a8aa4ab90869df67ff0a1a",
        path="public/archive",
        reader=specialist_formats.game_news,
    ),
    Origin(
        days=("picks-2026-02-14",),
        repository="JacquesDMuller/Noticias-que-voc-talvez-vai-se-importar",
        commit="ca0ff408386632886f9ece9e6e432447ee808702",
        path="docs/data/latest.json",
        reader=formats.brazilian_picks,
        since="2026-01-14",
    ),
    # Someone's copy of the first rows of the UCI News Aggregator data set.
    Origin(
        days=("uci-2014-03-10",),
        repository="pratikaher88/IPythonNotebooks",
        commit="8482bf77238c09f993e4e1a16c789bdc8c4a61fe",
        path="uci-news-aggregator.csv",
        reader=formats.uci_news,
    ),
)
