"""The product's settings, pointed at a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["DEX_DATA"] = tempfile.mkdtemp(prefix="dex-test-")
atexit.register(shutil.rmtree, os.environ["DEX_DATA"], ignore_errors=True)

from dexweb.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Without it, every test's client would index the static files again.
WHITENOISE_AUTOREFRESH = True
