"""A figure from days set aside counts only if nothing was fitted or tuned on their items."""

import json

import pytest

from overlap import overlaps


def test_no_label_that_is_fitted_on_names_a_day_set_aside():
    assert list(overlaps()) == []


@pytest.mark.parametrize(
    ("name", "labels", "count"),
    [
        ("headlines/any.json", {"day": "monday", "plain": ["n9"]}, 1),
        ("pairs/any.json", {"days": {"sunday": None, "monday": ["n1"]}}, 1),
        ("links/any.json", {"labels": ["sunday", "tech"]}, 1),
        ("a-new-kind/tech.json", {"good": ["n1"]}, 1),
        ("reference/any.json", {"day": "monday", "items": ["n2"]}, 1),
        ("tuned/world.json", {"day": "monday", "items": ["n1", "n2"]}, 1),
        ("tuned/world.json", {"day": "monday", "items": ["n2"]}, 0),
        ("labels/other.json", {"day": "sunday", "items": ["n1"]}, 0),
    ],
)
def test_each_kind_of_overlap_is_found(tmp_path, name, labels, count):
    files = {"held-out/tech.json": {"day": "monday", "items": ["n1"]}, name: labels}
    for path, content in files.items():
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(json.dumps(content))
    assert len(list(overlaps(tmp_path))) == count
