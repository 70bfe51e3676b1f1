"""The methods, their parts, and how they are scored."""

import json
import random
import sys
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components
from sklearn.feature_extraction.text import TfidfVectorizer

from news_cluster.config.method import MethodChoice
from news_cluster.errors import NewsClusterError
from news_cluster.evaluation.labelled import LabelledDay
from news_cluster.evaluation.scores import b_cubed, clusterclipping_precision, companion_score
from news_cluster.grouping import embedding, linkage
from news_cluster.grouping.corpus import Corpus
from news_cluster.grouping.methods import group, similarity_of
from news_cluster.grouping.releases import ReleaseEvidence
from news_cluster.grouping.sparse import Pairs, nearest
from news_cluster.languages.detection import detect
from support import CHEESE, COMET, ROOT, TUNNEL, coverage, entry, invented, item, run

needs_extra = pytest.mark.skipif(
    not find_spec("onnxruntime"), reason="the semantic extra is not installed"
)


def sample_day():
    """The demo's items, and the positions of each of its stories."""
    items, stories = [], []
    for block in (ROOT / "demo" / "news.txt").read_text(encoding="utf-8").split("\n\n")[1:]:
        rows = [line.split(" | ") for line in block.splitlines() if "| @" not in line]
        positions = list(range(len(items), len(items) + len(rows)))
        items += [
            item(title, outlet, summary=summary, lang=detect(f"{title} {summary}", ""))
            for _, outlet, title, summary in rows
        ]
        stories += [positions] if len(rows) < 10 else [[n] for n in positions]
    return items, stories


def normal(groups):
    return sorted(map(sorted, groups))


class Given:
    def __init__(self, scores):
        self.scores = scores

    def pairs(self, floor):
        kept = [(*pair, score) for pair, score in self.scores.items() if score >= floor]
        return Pairs(*map(np.array, zip(*kept, strict=True)))


def test_the_default_groups_a_mixed_english_and_portuguese_day():
    items, stories = sample_day()
    day = LabelledDay("", tuple(items), tuple(frozenset(items[n].id for n in s) for s in stories))
    found = [[items[n].id for n in each] for each in group(items, MethodChoice())]
    assert companion_score(day, found).f1 > 0.93


@pytest.mark.parametrize(
    "fix", ["Kubernetes 1.31 security fix released", "Kubernetes 1.31.4 patches sidecar containers"]
)
def test_reports_of_one_release_group_and_another_release_stays_out(fix):
    headlines = [
        "Kubernetes 1.32 makes sidecar containers generally available",
        "Kubernetes v1.32 is out, with sidecar containers and new resource allocation",
        "Sidecars and more: a tour of Kubernetes 1.32",
        fix,
    ]
    groups = normal(group([*map(item, headlines), *sample_day()[0]], MethodChoice()))
    assert groups[:2] == [[0, 1, 2], [3]]


@pytest.mark.parametrize(
    ("template", "expected"),
    [("Japan Hit By {} Shock", 0), ("Strong {} Earthquake", 0), ("Apple ships iOS {}", 1)],
)
def test_only_a_product_has_releases(template, expected):
    corpus = Corpus([item(template.format(number)) for number in ("6.2", "6.4")])
    features = ReleaseEvidence(corpus).features(np.array([0]), np.array([1]))
    assert features["other_release"][0] == expected


def test_two_projects_with_one_version_number_stay_apart():
    releases = [item("v2.1.0", project) for project in ("quill", "anvil")]
    assert normal(group([*releases, item(CHEESE)], MethodChoice())) == [[0], [1], [2]]


def test_one_event_in_two_languages_is_one_story_with_no_name_in_common():
    pair = [
        item("Dockers begin a strike at the port over wages and night shifts"),
        item("Estivadores iniciam greve no porto por salários e turnos noturnos", lang="pt"),
    ]
    assert [0, 1] in normal(group([*pair, *sample_day()[0]], MethodChoice()))


def test_words_that_the_table_lacks_join_only_those_who_share_them():
    headlines = [invented(1), f"{invented(1)} {invented(2)[:8]}", invented(3), invented(4)]
    groups = normal(group([*map(item, headlines), *sample_day()[0]], MethodChoice()))
    assert groups[:3] == [[0, 1], [2], [3]]


@pytest.mark.parametrize(
    ("lang", "headlines"),
    [
        (
            "zh",
            [
                "港口隧道因洪水损坏水泵而关闭",
                "洪水损坏水泵，港口隧道关闭一周",
                "天文学家发现彗星分裂成三块",
            ],
        ),
        (
            "ja",
            [
                "港のトンネルが洪水で閉鎖される",
                "洪水のため港のトンネルを一週間閉鎖",
                "天文学者が彗星の分裂を観測",
            ],
        ),
        (
            "de",
            [
                "Hafentunnel nach Hochwasser gesperrt",
                "Hochwasser: Der Hafentunnel bleibt gesperrt",
                "Der Komet zerfällt nach dem Start",
            ],
        ),
        (
            "ru",
            [
                "Портовый тоннель закрыли после наводнения",
                "Наводнение закрыло портовый тоннель",
                "Комета распалась после сближения",
            ],
        ),
    ],
)
def test_other_languages_get_a_sensible_result(lang, headlines):
    assert normal(group([item(each, lang=lang) for each in headlines], MethodChoice())) == [
        [0, 1],
        [2],
    ]


def test_a_story_far_larger_than_the_neighbourhood_stays_whole():
    chance = random.Random(1)
    words = f"{TUNNEL[0]} drivers repair council storm traffic engineers detour".split()
    crowd = [
        item(" ".join(["Ellery tunnel", *chance.sample(words, 7)]), f"o{n}") for n in range(150)
    ]
    assert max(map(len, group([*crowd, *sample_day()[0]], MethodChoice()))) == 150


@pytest.mark.parametrize("method", ["default", "decodifica", "star", "cliques+levenshtein"])
@pytest.mark.parametrize("headlines", [[], ["The"], ["The", "!!", "of"]])
def test_items_with_no_words_stand_alone(method, headlines):
    assert len(group(list(map(item, headlines)), MethodChoice(method))) == len(headlines)


def test_the_decodifica_method_is_the_published_recipe():
    items, _ = sample_day()
    vectorizer = TfidfVectorizer(max_features=5000, stop_words="english", ngram_range=(1, 2))
    vectors = vectorizer.fit_transform(f"{each.title} {each.summary}" for each in items)
    count, labels = connected_components(vectors @ vectors.T >= 0.35, directed=False)
    assert count < len(items)
    expected = [np.flatnonzero(labels == label).tolist() for label in range(count)]
    assert normal(group(items, MethodChoice("decodifica"))) == normal(expected)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("components", [[0, 1, 2, 3]]),
        ("star", [[0, 1, 2], [3]]),
        ("cliques", [[0, 1], [2, 3]]),
        ("average", [[0, 2], [1], [3]]),
    ],
)
def test_linkages(name, expected):
    scores = Given({(0, 1): 0.6, (0, 2): 0.9, (2, 3): 0.6})
    assert normal(linkage.LINKAGES[name](linkage.FixedGroups(4), scores, 0.5)) == expected


@pytest.mark.parametrize("name", linkage.LINKAGES)
def test_published_groups_stay_whole_and_sealed_ones_apart(name):
    fixed = linkage.FixedGroups(4, published=[[0, 1], [2]], sealed={2})
    scores = Given({(0, 2): 1.0, (1, 2): 1.0, (2, 3): 0.9})
    assert normal(linkage.LINKAGES[name](fixed, scores, 0.5)) == [[0, 1], [2, 3]]


@pytest.mark.parametrize(
    ("method", "drop", "expected"),
    [("star", True, 1 / 3), ("star", False, 2 / 4), ("star+levenshtein", True, 1 - 1 / 7)],
)
def test_clusterclipping_similarities(method, drop, expected):
    items = [item("the red cat"), item("the red car")]
    similarity = similarity_of(items, MethodChoice(method, drop_stop_words=drop))
    assert similarity.score(np.array([0]), np.array([1]))[0] == pytest.approx(expected)


def test_a_category_can_have_its_own_threshold(site):
    for host in ("a", "b"):
        site.feed(f"{host}.example/sky", entry(COMET[host == "a"]), category="Sky")
        site.feed(f"{host}.example/city", entry(TUNNEL[host == "a"]), category="City")
    assert coverage(site.refresh(method="star", category_thresholds={"sky": 0.99})) == [1, 1, 2]


@pytest.mark.parametrize(
    ("groups", "percent"),
    [
        ([[0, 1, 2, 5, 7, 13], [3, 4, 6, 8, 10], [9, 11, 12, 14, 15, 16, 17],
          [*range(18, 27), 28, 34, 35], [27, 29, 30, 31, 32, 33]], 86.11),
        ([[0, 1, 2, 7], [3, 4, 6, 8], [5], range(9, 17), [17], range(18, 27),
          [27, 28, 32, 33], [29, 30, 31, 34, 35]], 94.44),
    ],
    ids=["Quadro 4", "Quadro 7"],
)  # fmt: skip
def test_clusterclipping_precision_matches_crocco_and_loh(groups, percent):
    assert (
        round(100 * clusterclipping_precision({n: n // 9 for n in range(36)}, groups), 2) == percent
    )


def test_scores_leave_related_stories_unjudged():
    items = tuple(replace(item(name), id=name) for name in "abcde")
    day = LabelledDay("", items, (frozenset("abc"),), (frozenset("ad"),))
    score = companion_score(day, ["abd", "ce"])
    assert (score.precision, score.recall) == pytest.approx((1 / 2, 1 / 3))
    assert b_cubed(day, ["abd", "ce"]).precision == pytest.approx(4 / 5)


def test_evaluate_sweeps_prints_and_draws(site):
    rows = [
        {"id": f"n{n}", "feed": f"f{n}", "title": title, "url": f"https://f{n}.example/a"}
        for n, title in enumerate([*TUNNEL, CHEESE])
    ]
    site.write("days/one.jsonl", "\n".join(map(json.dumps, rows)))
    labels = {"day": "one", "items": [row["id"] for row in rows], "stories": [["n0", "n1", "n2"]]}
    site.write("labels/one.json", json.dumps(labels))
    table = site.tool(
        "evaluate", "labels/one.json", "--method", "cliques", "--sweep", "--chart", "c.svg"
    )
    assert "cliques, stop words kept" in table
    assert table.splitlines()[1].split()[-5:] == ["1.000", "1.000", "1.000", "1.000", "0.750"]
    assert (site.folder / "c.svg").read_text(encoding="utf-8").count("<polyline") == 4
    site.tool(
        "evaluate",
        "labels/one.json",
        "--threshold",
        "1",
        "--method",
        "star",
        "--at-least",
        "0.6",
        ok=False,
    )


@needs_extra
def test_semantic_leaves_portuguese_alone_and_embeds_only_what_is_new(tmp_path, monkeypatch):
    items, choice = sample_day()[0], MethodChoice("semantic", cache=tmp_path)
    try:
        embedding.load_model(choice.model)
    except NewsClusterError as error:
        pytest.skip(str(error))
    assert [0, 1, 2, 3, 4, 5] in normal(group(items, choice))
    portuguese = [each for each in items if each.language == "pt"]
    assert normal(group(portuguese, choice)) == normal(group(portuguese, MethodChoice()))
    embedded, embed = [], embedding._embed
    monkeypatch.setattr(
        embedding, "_embed", lambda texts, model: embedded.extend(texts) or embed(texts, model)
    )
    group([*items, item(CHEESE)], choice)
    assert embedded == [CHEESE]
    (cache,) = tmp_path.glob("*.sqlite")
    cache.write_bytes(b"spoilt" * 1000)
    assert [0, 1, 2, 3, 4, 5] in normal(group(items, choice))


@needs_extra
def test_a_missing_model_is_a_clear_error(tmp_path):
    with pytest.raises(NewsClusterError, match=r"NEWS_CLUSTER_MODEL.*tokenizer\.json"):
        group([item(CHEESE)], MethodChoice("semantic", model=str(tmp_path)))


def test_a_missing_extra_is_a_clear_error(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(NewsClusterError, match=r"\[semantic\]"):
        embedding.require_extra()


def test_a_build_with_nothing_new_loads_no_table(site):
    site.tunnel()
    site.build()
    watch = "import sys, pelican; sys.addaudithook(lambda e, a: e == 'open' and print(a[0]))"
    script = f"{watch}; pelican.main(['-s', 'pelicanconf.py'])"
    assert "word-vectors" not in run("-c", script, cwd=site.folder, is_fresh=True)
    site.feed("d.example", entry(CHEESE))
    site.set()
    assert "word-vectors" in run("-c", script, cwd=site.folder, is_fresh=True)


def test_the_nearest_among_many_are_the_true_nearest():
    vectors = np.random.default_rng(1).standard_normal((1003, 8)).astype(np.float32)
    products = vectors @ vectors.T
    np.fill_diagonal(products, 0)
    assert (nearest(vectors, 5)[0] == np.argsort(-products, axis=1)[:, :5]).all()


def test_the_default_keeps_published_groups_whole_and_sealed_ones_apart():
    items = [item(title, f"o{n}") for n, title in enumerate([*TUNNEL, TUNNEL[2]])]
    fixed = linkage.FixedGroups(4, published=[[0, 1], [2]], sealed={2})
    first, second = normal(group(items, MethodChoice(), fixed))
    assert (first[:2], second[0]) == ([0, 1], 2)
