"""Limits on guessing passwords. They are kept in the database, so they hold across web processes."""

import ipaddress
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac

from annotations.models import FailedAttempt
from annotations.refusals import TooManyAttemptsError

WINDOW = timedelta(minutes=15)
# One address runs out long before the account does, so it can't shut the account's user out.
PER_PLACE, PER_ACCOUNT, PER_ADDRESS = 10, 50, 100


def limits_for(username: str, address: str, known_browser: str | None) -> dict[str, int]:
    """A browser that has signed in to the account before counts alone, whatever strangers have used up."""
    if known_browser:
        return {f"browser {known_browser}": PER_PLACE}
    network = _network(address)
    return {
        f"place {network} {username}": PER_PLACE,
        f"account {username}": PER_ACCOUNT,
        f"address {network}": PER_ADDRESS,
    }


@contextmanager
def attempt(limits: Mapping[str, int]) -> Iterator[None]:
    """Counts as failed if its body raises. It is noted first, so attempts made together can't slip by."""
    now = timezone.now()
    FailedAttempt.objects.filter(at__lte=now - WINDOW).delete()
    # People type passwords into the field for the name, so names are not kept.
    most = {salted_hmac(__name__, name, algorithm="sha256").hexdigest(): limits[name] for name in limits}
    noted = FailedAttempt.objects.bulk_create(FailedAttempt(key=key, at=now) for key in most)
    ours = FailedAttempt.objects.filter(pk__in=[row.pk for row in noted])
    times = FailedAttempt.objects.order_by("-at").values_list("at", flat=True)
    if oldest := [at for key, limit in most.items() for at in times.filter(key=key)[limit : limit + 1]]:
        # A refused attempt doesn't lengthen the wait.
        ours.delete()
        raise TooManyAttemptsError(math.ceil((max(oldest) + WINDOW - now).total_seconds()))
    yield
    ours.delete()


def _network(address: str) -> str:
    """One IPv6 customer has a whole /64."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or ipaddress.IPv6Network((int(ip), 64), strict=False))
