"""The settings under which LibreOffice runs no macro and fetches nothing."""

from pathlib import Path

_SETTINGS = {
    ("Common/Security/Scripting", "DisableMacrosExecution"): "true",
    ("Common/Security/Scripting", "DisableActiveContent"): "true",
    ("Common/Security/Scripting", "BlockUntrustedRefererLinks"): "true",
    ("Writer/Content/Update", "Field"): "false",
}
_LOCAL_PROVIDERS = {
    "file": "FileContentProvider",
    "vnd.sun.star.pkg": "PackageContentProvider",
    "vnd.sun.star.zip": "PackageContentProvider",
    "vnd.sun.star.expand": "ExpandContentProvider",
    "vnd.sun.star.tdoc": "TransientDocumentsContentProvider",
}
"""The only kinds of address that it may open. No setting stops it fetching a linked picture."""


def write_profile(folder: Path) -> None:
    items = [_providers()]
    for (path, name), setting in _SETTINGS.items():
        items.append(_item(f"/org.openoffice.Office.{path}", _property(name, setting)))
    file = folder / "user" / "registrymodifications.xcu"
    file.parent.mkdir(parents=True)
    file.write_text(
        f'<oor:items xmlns:oor="http://openoffice.org/2001/registry">{"".join(items)}</oor:items>',
        encoding="utf-8",
    )


def _providers() -> str:
    """Replaces LibreOffice's whole list of the services that open addresses."""
    nodes = ""
    for scheme, service in _LOCAL_PROVIDERS.items():
        properties = _property("ServiceName", f"com.sun.star.ucb.{service}")
        properties += _property("URLTemplate", scheme) + _property("Arguments", "")
        nodes += f'<node oor:name="{scheme}" oor:op="replace">{properties}</node>'
    providers = f'<node oor:name="ProviderData">{nodes}</node>'
    return _item(
        "/org.openoffice.ucb.Configuration/ContentProviders/Local/SecondaryKeys",
        f'<node oor:name="Office" oor:op="replace">{providers}</node>',
    )


def _item(path: str, content: str) -> str:
    return f'<item oor:path="{path}">{content}</item>'


def _property(name: str, value: str) -> str:
    return f'<prop oor:name="{name}" oor:op="fuse"><value>{value}</value></prop>'
