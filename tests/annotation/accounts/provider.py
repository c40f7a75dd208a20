"""An OpenID Connect provider on loopback.

It signs in whoever a test names, with real signatures and PKCE.
"""

import json
import secrets
import threading
import time
from contextlib import contextmanager
from urllib.parse import urlencode

from authlib.oauth2.rfc7636 import create_s256_code_challenge
from flask import Flask, abort, redirect, request
from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey
from werkzeug.serving import make_server

CLIENT = {"client_id": "dex", "client_secret": "shared"}
KEY, OTHER_KEY = (RSAKey.generate_key(parameters={"kid": "1"}) for _ in range(2))
app = Flask(__name__)
grants = {}
profiles = {}


@app.get("/.well-known/openid-configuration")
def metadata():
    paths = {
        "issuer": "",
        "authorization_endpoint": "authorize",
        "token_endpoint": "token",
        "jwks_uri": "keys",
        "userinfo_endpoint": "userinfo",
    }
    return {name: request.host_url + path for name, path in paths.items()}


@app.get("/keys")
def keys():
    return KeySet([KEY]).as_dict(private=False)


@app.post("/authorize")
def authorize():
    """The form is the token's claims, and in `profile` the JSON that only UserInfo gives."""
    code = secrets.token_hex()
    grants[code] = request.args, request.form.to_dict()
    answer = {"code": code} if request.form else {"error": "access_denied"}
    return redirect(
        f"{request.args['redirect_uri']}?{urlencode({**answer, 'state': request.args['state']})}"
    )


@app.post("/token")
def token():
    asked, chosen = grants.pop(request.form["code"])
    is_client = [request.authorization.username, request.authorization.password] == list(
        CLIENT.values()
    )
    if (
        not is_client
        or create_s256_code_challenge(request.form["code_verifier"]) != asked["code_challenge"]
    ):
        abort(401)
    access_token = secrets.token_hex()
    profiles[access_token] = json.loads(chosen.pop("profile", "{}")), chosen["sub"]
    now = int(time.time())
    claims = {
        "iss": request.host_url,
        "aud": asked["client_id"],
        "nonce": asked["nonce"],
        "iat": now,
        "exp": now + 60,
    }
    signed = jwt.encode(
        {"alg": "RS256", "kid": "1"}, claims | chosen, OTHER_KEY if "forged" in chosen else KEY
    )
    return {"access_token": access_token, "token_type": "Bearer", "id_token": signed}


@app.get("/userinfo")
def userinfo():
    profile, subject = profiles.pop(request.authorization.token)
    if profile is None:
        abort(503)
    return {"sub": subject, **profile}


@contextmanager
def running_provider():
    server = make_server("127.0.0.1", 0, app)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{server.server_port}"
    server.shutdown()
