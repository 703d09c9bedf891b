"""The folders and the secret that the other settings rest on."""

import secrets
from pathlib import Path

import environ
from filelock import FileLock
from platformdirs import user_data_path

env = environ.Env()

DATA_DIR = Path(env.str("POKERWEB_DATA_DIR", "") or user_data_path("pokerweb")).expanduser()
DATA_DIR = DATA_DIR.resolve()

# A wheel carries the templates and static files inside the package, and a clone beside it.
_PACKAGE = Path(__file__).resolve().parents[1]
ASSETS_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


def _stored_secret_key() -> str:
    path = DATA_DIR / "secret_key"
    with FileLock(DATA_DIR / "secret_key.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text()


try:
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = env.str("SECRET_KEY", "") or _stored_secret_key()
except OSError as error:
    raise SystemExit(f"cannot use POKERWEB_DATA_DIR {DATA_DIR}: {error.strerror}") from None
DEBUG = env.bool("POKERWEB_DEBUG", False)
