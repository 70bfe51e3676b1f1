"""Where each labelled day comes from: files of public GitHub repositories, at pinned commits."""

from dataclasses import dataclass

import formats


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
    # Someone's copy of the first rows of the UCI News Aggregator data set.
    Origin(
        days=("uci-2014-03-10",),
        repository="pratikaher88/IPythonNotebooks",
        commit="8482bf77238c09f993e4e1a16c789bdc8c4a61fe",
        path="uci-news-aggregator.csv",
        reader=formats.uci_news,
    ),
)
