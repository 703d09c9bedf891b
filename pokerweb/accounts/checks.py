from typing import Any

from django.conf import settings
from django.core import checks

from pokerweb.settings.environment import env


@checks.register(checks.Tags.security, deploy=True)
def _secret_key_is_shared(**kwargs: Any) -> list[checks.CheckMessage]:
    is_on_loopback = settings.HOSTED_FILE.exists() and "DATABASE_URL" not in settings.GIVEN_SERVERS
    if env.str("SECRET_KEY", "") or is_on_loopback or not env.str("DATABASE_URL", ""):
        return []
    message = (
        "DATABASE_URL is set and SECRET_KEY is not, so each machine invents a key of its own, "
        "and signs out whoever signed in on another."
    )
    hint = "Give every process the same SECRET_KEY. The present one is in the data folder."
    return [checks.Warning(message, hint, id="pokerweb.W001")]
