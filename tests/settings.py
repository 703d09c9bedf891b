"""The site's own settings, kept away from the developer's data and servers."""

import atexit
import os
import shutil
import tempfile

_folder = os.environ["POKERWEB_DATA_DIR"] = tempfile.mkdtemp(prefix="pokerweb-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["REDIS_URL"] = os.environ["DATABASE_URL"] = ""

from pokerweb.settings import *  # noqa: E402, F403
from pokerweb.settings import DATA_DIR, DATABASES  # noqa: E402

DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}  # threads share it
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
