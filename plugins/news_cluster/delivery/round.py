"""One round of sending: try what is due to each recipient, and note what came of it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from ..text import Say, counted
from .channel import Channel, Failure, Obstacle
from .due import LONGEST_WAIT, Letter, Offer, due_to
from .ledger import Ledger
from .recipients import Recipient

# A wrong setting on a server can look like an unknown address, so that is not believed at once.
_UNTIL_BELIEVED = timedelta(days=7)


class Round:
    def __init__(self, offer: Offer, channel: Channel, ledger: Ledger, say: Say) -> None:
        self._offer, self._channel, self._ledger, self._say = offer, channel, ledger, say
        self._believed_before = str(offer.today - _UNTIL_BELIEVED)
        self.sent = self.failed = self.given_up = 0
        # A recipient who keeps failing is reported once, or every run would be red.
        self.has_new_trouble = False

    def deliver(self, recipients: Sequence[Recipient]) -> None:
        offer, ledger = self._offer, self._ledger
        dues = {r: due_to(r, ledger.of(r), offer, self._channel.room) for r in recipients}
        ledger.record(*(due.start for due in dues.values()))
        for recipient, due in dues.items():
            if due.too_late:
                self._report_too_late(recipient, due.too_late)
        for due in dues.values():
            for letter in due.letters:
                if not self._settle(letter):
                    break  # the later ones wait, so that they come in order
        if recipients[1:] and self.failed and all(ledger.of(r).failing_since for r in recipients):
            self.has_new_trouble = True  # it is not about one recipient

    def _settle(self, letter: Letter) -> bool:
        """Whether the letter is done with, by being sent or given up."""
        failure = self._channel.send(letter)
        if not failure:
            self.sent += 1
            self._ledger.record(replace(letter.sent, failing_since=""))
            return True
        self.failed += 1
        before = self._ledger.of(letter.recipient)
        since = before.failing_since or str(self._offer.today)
        is_final = self._is_final(failure, since)
        self.given_up += is_final
        is_long_known = failure.obstacle is Obstacle.ADDRESS and since < self._believed_before
        self.has_new_trouble |= not before.failing_since or (is_final and not is_long_known)
        self._ledger.record(replace(letter.sent if is_final else before, failing_since=since))
        history = f", and nothing has got through since {since}" if before.failing_since else ""
        fate = "That message is given up" if is_final else "The next run tries again"
        self._tell(letter.recipient, f"{failure.cause}{history}. {fate}.")
        return is_final

    def _is_final(self, failure: Failure, since: str) -> bool:
        if failure.obstacle is Obstacle.ADDRESS:
            return since <= self._believed_before
        return failure.obstacle is Obstacle.LETTER

    def _report_too_late(self, recipient: Recipient, days: Sequence[date]) -> None:
        self.given_up += len(days)
        self.has_new_trouble = True
        editions = f"{counted(len(days), 'edition')} ({', '.join(map(str, days))})"
        self._tell(recipient, f"gave up {editions} after a wait of {LONGEST_WAIT.days} days.")

    def _tell(self, recipient: Recipient, text: str) -> None:
        self._say(f"{recipient.list_name}, recipient {recipient.number}: {text}")
