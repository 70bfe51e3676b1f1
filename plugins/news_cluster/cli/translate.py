"""`translate`: try the translator on the front page."""

import argparse

from ..errors import NewsClusterError
from ..languages.detection import base_of
from ..stories.to_translate import texts_to_translate
from .shared import Commands, add_command, site_config


def add_commands(commands: Commands) -> None:
    add_command(commands, "translate", _translate, "try the translator on the front page")


def _translate(args: argparse.Namespace) -> int:
    """It saves nothing, and asks again for what the archive has, so models can be compared."""
    from ..build import read_archive
    from ..translation.batches import outcomes
    from ..translation.chat import ChatError
    from ..update.translations import originals_of, tally

    config = site_config(args)
    if config.translator is None:
        raise NewsClusterError(f"{args.settings} sets no NEWS_CLUSTER_TRANSLATOR.")
    ranks = texts_to_translate(read_archive(config).front.stories, base_of(config.lang))
    originals = originals_of(quote for rank in ranks for quote in rank)
    if not originals:
        print("Nothing on the front page needs translating, so nothing was sent.")
        return 0
    received = []
    try:
        for outcome in outcomes(originals, config.translator, config.lang):
            received.append(outcome)
            print(f"{outcome.original.language}: {outcome.original.text}")
            if outcome.reply:
                print(f"{base_of(config.lang)}: {outcome.reply}")
            print(f"DROPPED: {outcome.fault}\n" if outcome.fault else "", flush=True)
    except ChatError as error:
        raise NewsClusterError(f"The translator failed: {error}.") from None
    print(tally(received, len(originals)))
    return int(all(outcome.fault for outcome in received))
