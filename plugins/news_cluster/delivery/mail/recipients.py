"""Read a line of NEWS_CLUSTER_MAIL_TO."""

import re
from email.utils import getaddresses

from .server import ADDRESS

# A comma inside quotes belongs to a name.
_ENTRY = re.compile(r'(?:"[^"]*"|[^,;])+')


def read_mail_line(line: str) -> tuple[str, list[str], list[str]]:
    """It has the form `PROFILE: a@x, Name <b@y>`. A wrong entry holds up no other."""
    name, _, listed = line.rpartition(":")
    addresses, faults = [], []
    for number, entry in enumerate(filter(str.strip, _ENTRY.findall(listed)), 1):
        found = [address for _, address in getaddresses([entry])]
        if entry.count("@") == len(found) == 1 and ADDRESS.fullmatch(found[0]):
            addresses += found
        else:
            faults.append(
                f"entry {number} is not one e-mail address. Write them with commas between."
            )
    return name, addresses, faults
