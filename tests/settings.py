"""The product's settings, pointed at a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

# Only the database may be chosen from outside, and Django makes a separate one there for the tests.
for name in ("BROKER_URL", "STORAGE_URL", "PUBLIC_URL", "OIDC_ISSUER", "METRICS_TOKEN"):
    os.environ.pop(f"DEX_{name}", None)
os.environ["DEX_DATA"] = tempfile.mkdtemp(prefix="dex-test-")
atexit.register(shutil.rmtree, os.environ["DEX_DATA"], ignore_errors=True)

from dexweb.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Without it, every test's client would index the static files again.
WHITENOISE_AUTOREFRESH = True
