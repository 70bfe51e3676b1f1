"""Months of invented archive, with all that ties one day to another."""

import hashlib
import json
import random
from dataclasses import replace
from datetime import timedelta

from news_cluster.archive.store import Archive, ArchiveContents
from news_cluster.archive.writing import write_contents
from news_cluster.model import Record, Selection, SiteState
from news_cluster.text import fingerprint, slugify
from support import NOW, invented, item

LONG_SUBJECT = fingerprint("a subject that runs throughout")


def write_old_archive(folder, days=130, stories_a_day=3, long_subject=True):
    """Returns the records, oldest first. The archive was last built a day before NOW."""
    chance, records = random.Random(1), []
    for back in range(days, 1, -1):
        for number in range(stories_a_day):
            record = _record(NOW - timedelta(days=back, hours=number * 5), chance)
            if records and chance.random() < 0.1:
                record = replace(record, merged_into=chance.choice(records[-8:]).id)
            elif chance.random() < 0.25:
                is_long = long_subject and chance.random() < 0.5
                subject = LONG_SUBJECT if is_long else fingerprint(back // 9)
                record = replace(record, subjects=(subject,))
            records.append(record)
    built = NOW - timedelta(days=1)
    state = SiteState(fingerprint("old"), built, built)
    write_contents(
        Archive(folder), ArchiveContents(), ArchiveContents(state, {}, {r.id: r for r in records})
    )
    return records


def _record(time, chance):
    items = []
    for place, outlet in enumerate(chance.sample("abcdefgh", chance.choice([1, 1, 1, 2, 3]))):
        seen = time + timedelta(hours=11 * place)
        text = f"{invented(seen, 'text').capitalize()}."
        fields = {"seen": seen, "published": seen, "summary": text, "domain": f"{outlet}.example"}
        items.append(
            item(invented(seen, outlet), outlet, feed=f"https://{outlet}.example/", **fields)
        )
    category = chance.choices(["Science", "Games", "Sport"], [30, 10, 1])[0]
    return Record(
        id=fingerprint(time),
        date=time,
        slug=slugify(items[0].title),
        items=tuple(items),
        front=chance.random() < 0.2,
        selections=(Selection(time.date(), category, items[0].id, size=len(items)),),
    )


def write_unkeyed_ledger(site, version, **sent):
    """What Ann has had of the digest, as formats 1 and 2 noted it. Returns her id there."""
    salt = Archive(site.data).read_state().site.id.encode()
    slow = hashlib.scrypt(b"ann@post.example", salt=salt, n=2**14, r=8, p=1).hex()
    rows = [{"format": version}, {"id": fingerprint("digest", slow), **sent}, {"end": True}]
    site.write("data/mail.jsonl", "\n".join(map(json.dumps, rows)))
    return rows[1]["id"]
