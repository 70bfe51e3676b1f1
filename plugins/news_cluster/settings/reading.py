"""Turn Pelican's settings into one checked `Config`, or stop with the key and the fix."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from ..config import values
from ..config.categories import BUILT_IN, built_in_by_shown_name, chosen_categories, meanings
from ..config.colours import colour
from ..config.follow import follow_link
from ..config.look import take_look
from ..config.method import METHOD_CHECKS, MethodChoice
from ..config.podcast import email_address, take_podcast, voice_entries
from ..config.profiles import read_profiles
from ..config.ranking import Ranking, read_interests, read_ranking
from ..config.sections import read_sections
from ..config.sources import MAX_WINDOW_HOURS, Source, sources_from_file, sources_from_list
from ..config.translator import KEY_VARIABLE, read_translator
from ..corrections.file import read_corrections
from ..corrections.notes import read_notes
from ..errors import NewsClusterError
from ..text import Keywords, fold
from .whole import Config

PREFIX = "NEWS_CLUSTER_"


def _repository(value: object) -> str:
    address = values.text(value).rstrip("/").removesuffix(".git")
    if address and not address.startswith(("https://", "http://")):
        raise ValueError("must be an address, such as https://github.com/you/digest")
    return address


def _path(value: object) -> Path:
    if not isinstance(value, str | os.PathLike) or not str(value).strip():
        raise ValueError("must be a path")
    return Path(value).expanduser()


def _sources(value: object) -> Path | tuple[Source, ...]:
    if isinstance(value, list | tuple):
        return sources_from_list(value)
    if isinstance(value, str | os.PathLike) and "://" not in str(value):
        return _path(value)
    raise ValueError("must be a list of feed addresses, or the path of a TOML or OPML file")


_CHECKS: dict[str, values.Check] = {
    "sources": _sources,
    "data_path": _path,
    "cache_path": _path,
    "corrections": _path,
    "notes": _path,
    "profiles": _path,
    "catalogue": _path,
    "now": values.moment,
    "offline": values.flag,
    "draft": values.flag,
    "search": values.flag,
    "previews": values.flag,
    "window_hours": values.number(1, MAX_WINDOW_HOURS),
    "refresh_minutes": values.number(0, 10_080),
    "feed_seconds": values.number(0.1, 600),
    "fetch_seconds": values.number(0.1, 3600),
    "include": values.keywords,
    "exclude": values.keywords,
    "method": METHOD_CHECKS["name"],
    "threshold": METHOD_CHECKS["threshold"],
    "category_thresholds": values.by_name(METHOD_CHECKS["threshold"]),
    "drop_stop_words": values.flag,
    "model": lambda value: str(_path(value)).replace("\\", "/"),
    "categories": values.by_name(values.keywords),
    "only_categories": values.texts,
    "tags": values.by_name(values.keywords),
    "sections": read_sections,
    "ranking": read_ranking,
    "interests": read_interests,
    "edition_hour": values.whole(0, 23),
    "weekly_day": values.weekday,
    "article_days": values.whole(1, 36_500),
    "retention_days": values.whole(1, 36_500),
    "max_files": values.whole(100, 100_000_000),
    "listed_days": values.whole(0, 36_500),
    "list_stories": values.flag,
    "thumbnails": values.flag,
    "colour": colour,
    "logo": _path,
    "stylesheet": _path,
    "stale_hours": values.number(1, 10_000),
    "repository": _repository,
    "follow_links": values.by_name(follow_link),
    "podcast": values.flag,
    "podcast_voices": voice_entries,
    "podcast_cover": _path,
    "podcast_email": email_address,
    "translator": read_translator,
}
SETTING_NAMES = {PREFIX + name.upper(): name for name in _CHECKS}


def read_config(settings: Mapping[str, Any]) -> Config | None:
    """None when the plugin is installed but not configured."""
    given = _checked(settings)
    if "sources" not in given:
        return None
    root = _site_root(Path(settings["PATH"]))
    given = {k: root / value if isinstance(value, Path) else value for k, value in given.items()}
    for name in ("sources", "corrections", "profiles", "catalogue"):
        if isinstance(given.get(name), Path) and not given[name].is_file():
            raise NewsClusterError(
                f"{PREFIX}{name.upper()}: there is no file {given[name]}. "
                "Create it or correct the path."
            )
    if isinstance(given["sources"], Path):
        given["sources_path"] = given["sources"]
        given["sources"] = sources_from_file(given["sources"])
    lang = settings.get("DEFAULT_LANG", "en")
    _resolve_shown_categories(given, lang)
    if given.get("sections"):
        _fit_to_sections(given, lang)
    given["only_categories"] = _only_categories(given)
    if given.get("draft"):
        given["offline"] = True
    cache = given.pop("cache_path", root / ".cache" / "news_cluster")
    method = _method(given, root, cache)
    podcast = take_podcast(given, root, lang)
    look = take_look(given, values.text(str(settings.get("SITESUBTITLE") or "")))
    theme = Path(settings.get("THEME", ""), "templates")
    corrections = given.pop("corrections", root / "corrections.toml")
    profiles = given.pop("profiles", root / "profiles.toml")
    notes_path = given.pop("notes", root / "notes")
    notes = read_notes(notes_path)
    config = Config(
        data_path=given.pop("data_path", root / "data"),
        output_path=Path(settings["OUTPUT_PATH"]),
        cache_path=cache,
        site_name=settings.get("SITENAME", ""),
        site_url=settings.get("SITEURL", "").rstrip("/"),
        look=look,
        template_folders=(*settings.get("THEME_TEMPLATES_OVERRIDES", ()), str(theme)),
        lang=lang,
        timezone=_timezone(settings.get("TIMEZONE", "UTC")),
        is_article_days_given="article_days" in given,
        method=method,
        podcast=podcast,
        corrections_path=corrections,
        notes_path=notes_path,
        notes=notes,
        profiles=read_profiles(profiles, method) if profiles.exists() else (),
        **given,
    )
    if config.data_path.resolve().is_relative_to(config.output_path.resolve()):
        raise NewsClusterError(
            f"{PREFIX}DATA_PATH: {config.data_path} is inside the output folder, "
            "which builds delete. Keep the archive elsewhere."
        )
    return _with_corrections(config)


def _with_corrections(config: Config) -> Config:
    """They come last, as one may name a category that the other settings make."""
    path, notes = config.corrections_path, config.notes
    corrections, faults = (
        read_corrections(path, config.category_rules.named) if path.exists() else ([], [])
    )
    return replace(
        config, corrections=(*corrections, *notes.of_stories), faults=(*faults, *notes.faults)
    )


def _checked(settings: Mapping[str, Any]) -> dict[str, Any]:
    given = {}
    for key, value in settings.items():
        if not key.startswith(PREFIX) or value is None:
            continue
        if key == KEY_VARIABLE:
            raise NewsClusterError(f"{key} belongs in the environment, and in no settings file.")
        if key not in SETTING_NAMES:
            raise NewsClusterError(f"{key} is no setting. {values.suggestion(key, SETTING_NAMES)}")
        try:
            given[SETTING_NAMES[key]] = _CHECKS[SETTING_NAMES[key]](value)
        except ValueError as error:
            raise NewsClusterError(f"{key} {error}.") from None
    return given


def _method(given: dict[str, Any], root: Path, cache: Path) -> MethodChoice:
    """Take the method's settings out of `given`."""
    if "model" in given and (root / given["model"]).is_dir():
        given["model"] = str(root / given["model"])
    thresholds = given.get("category_thresholds", {})
    given["category_thresholds"] = {
        meant: threshold
        for name, threshold in thresholds.items()
        for meant in (name, *sorted(meanings(name, given.get("catalogue")) - {fold(name)}))
    }
    keys = ("threshold", "category_thresholds", "drop_stop_words", "model")
    return MethodChoice(
        given.pop("method", "default"),
        cache=cache,
        **{key: given.pop(key) for key in keys if key in given},
    )


def _resolve_shown_categories(given: dict[str, Any], lang: str) -> None:
    """On a Portuguese site "Ciência" is Science, or the menu would show that name twice."""
    built_in = built_in_by_shown_name(lang, given.get("catalogue"))
    given["sources"] = tuple(
        replace(source, category=built_in.get(fold(source.category), source.category))
        for source in given["sources"]
    )
    rules: dict[str, Keywords] = {}
    for name, keywords in given.get("categories", {}).items():
        meant = built_in.get(fold(name), name)
        rules[meant] = Keywords((*rules.get(meant, Keywords()).entries, *keywords.entries))
    given["categories"] = rules


def _fit_to_sections(given: dict[str, Any], lang: str) -> None:
    """With sections, no other setting makes a category. Each keeps the name that it was given."""
    built_in = built_in_by_shown_name(lang, given.get("catalogue"))
    sections, ranking = given["sections"], given.get("ranking", Ranking())
    names = {fold(built_in.get(fold(each.name), each.name)): each.name for each in sections}
    if len(names) < len(sections):
        raise NewsClusterError(f"{PREFIX}SECTIONS has one section twice, under two spellings.")
    for name in given["categories"]:
        if fold(name) not in names:
            raise NewsClusterError(
                f"{PREFIX}CATEGORIES has {name!r}, which is none of {PREFIX}SECTIONS. "
                "Make it a section, or give its keywords to one."
            )
    given["categories"] = {names[fold(name)]: own for name, own in given["categories"].items()}
    given["sources"] = tuple(
        replace(source, category=names.get(fold(source.category), source.category))
        for source in given["sources"]
    )
    room = max(ranking.stories - (ranking.by_section_after or 0), 0)
    if (least := sum(section.least for section in sections)) > room:
        raise NewsClusterError(
            f"{PREFIX}SECTIONS asks for at least {least} cards, and the page has room for {room}. "
            f'Lower a "least", or raise "stories" in {PREFIX}RANKING.'
        )


def _only_categories(given: Mapping[str, Any]) -> frozenset[str]:
    if not given.get("only_categories"):
        return frozenset()
    own = [*given["categories"], *(source.category for source in given["sources"])]
    sections = [section.name for section in given.get("sections", ())]
    names = sections or [*BUILT_IN, *filter(None, own)]
    try:
        return chosen_categories(given["only_categories"], names, given.get("catalogue"))
    except ValueError as error:
        raise NewsClusterError(f"{PREFIX}ONLY_CATEGORIES {error}") from None


def _site_root(content: Path) -> Path:
    """Pelican does not say where its settings file is, and the working folder may be anywhere."""
    content = content.resolve()
    folders = (content, *content.parents[:2])
    return next((f for f in folders if (f / "pelicanconf.py").exists()), content.parent)


def _timezone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, TypeError):
        raise NewsClusterError(
            f'TIMEZONE: {name!r} is no time zone. Use a name such as "America/Sao_Paulo".'
        ) from None
