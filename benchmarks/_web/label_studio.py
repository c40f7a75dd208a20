import secrets
from pathlib import Path

from benchmarks._web.site import PASSWORD, Site, installed

PACKAGES = ["label-studio==1.23.2"]
TEMPLATE = """<View>
  <Labels name="label" toName="text"><Label value="DF"/></Labels>
  <Text name="text" value="$text"/>
</View>"""
_NO_TELEMETRY = {
    "COLLECT_ANALYTICS": "false",
    "LATEST_VERSION_CHECK": "false",
    "FEATURE_FLAGS_OFFLINE": "true",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
}


class LabelStudio(Site):
    csrf_cookie = "csrftoken"

    def start(self) -> None:
        program = installed("label-studio", PACKAGES) / "bin/label-studio"
        token = secrets.token_hex(20)
        settings = _NO_TELEMETRY | {
            "LABEL_STUDIO_BASE_DATA_DIR": str(self.folder),
            "XDG_CONFIG_HOME": str(self.folder),
            "XDG_DATA_HOME": str(self.folder),
            "DJANGO_SETTINGS_MODULE": "core.settings.label_studio",
        }
        user = ["--username", "admin@example.com", "--password", PASSWORD, "--user-token", token]
        address = ["--internal-host", "127.0.0.1", "--port", str(self.port), "--no-browser"]
        self.launch(program, "start", *address, *user, "--enable-legacy-api-token", **settings)
        self.wait_until_up(seconds=600)
        self.session.headers["Authorization"] = f"Token {token}"

    def new_project(self) -> None:
        fields = {"title": "Exchange", "label_config": TEMPLATE}
        project = self.call("POST", "/api/projects/", json=fields).json()
        self.api = f"/api/projects/{project['id']}"

    def import_rows(self, path: Path) -> None:
        self.call("POST", f"{self.api}/import", files={"file": (path.name, path.read_bytes())})

    def export_rows(self, format: str) -> bytes:
        query = {"exportType": format, "download_all_tasks": "true"}
        return self.call("GET", f"{self.api}/export", params=query).content
