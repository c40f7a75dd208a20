"""What can be set for each method."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple

from extraction.messages import InputError, gettext_noop
from extraction.messages import gettext as _
from extraction.methods import METHODS, OURS, PAPERS

SDTR_FEATURES = ("style", "structure", "context", "semantics", "knowledge")
_YES = ("true", "yes", "on", "1")
_NO = ("false", "no", "off", "0")


def _setting(
    default: object, methods: tuple[str, ...], help: str, limits: tuple[float, float] = (0, 1)
) -> Any:
    """Declares a parameter, with the methods that have it and the limits of a number."""
    return field(default=default, metadata={"methods": methods, "help": help, "limits": limits})


@dataclass(frozen=True)
class Parameters:
    window: int = _setting(4, ("dex",), gettext_noop("Words of context on each side."), (0, 10))
    features: str = _setting(
        ",".join(SDTR_FEATURES),
        ("sdtr",),
        gettext_noop("The kinds of feature in the second phase, with commas."),
    )
    c1: float = _setting(0.1, PAPERS, gettext_noop("The CRF's L1 penalty."), (0, 100))
    c2: float = _setting(0.1, PAPERS, gettext_noop("The CRF's L2 penalty."), (0, 100))
    iterations: int = _setting(
        100, PAPERS, gettext_noop("The most L-BFGS iterations in one fit."), (1, 1000)
    )
    threshold: float = _setting(
        0.9, PAPERS, gettext_noop("The confidence that bootstrapping asks for at first.")
    )
    lowest_threshold: float = _setting(
        0.7, PAPERS, gettext_noop("The confidence at which bootstrapping ends.")
    )
    threshold_step: float = _setting(
        0.01, PAPERS, gettext_noop("How far the threshold falls each round."), (0.001, 1)
    )
    order: int = _setting(
        3, METHODS, gettext_noop("The n-gram length of the language model."), (2, 6)
    )
    starter: bool = _setting(
        True, OURS, gettext_noop("Start from what the starter corpus teaches.")
    )
    bootstrapping: bool = _setting(
        True, OURS, gettext_noop("Learn from unlabelled requirements, if it does no harm.")
    )
    language_model: bool = _setting(
        True, OURS, gettext_noop("Score names against past ones, if it does no harm.")
    )
    effort: float = _setting(
        1.0, OURS, gettext_noop("How long to train, as a multiple of the usual."), (0.1, 10)
    )
    least_confidence: float = _setting(
        0.4, OURS, gettext_noop("The lowest confidence that is suggested."), (0.05, 1)
    )


class Parameter(NamedTuple):
    name: str
    default: Any
    help: str
    """In English; translate it when it is shown."""


def parameters_of(method: str) -> list[Parameter]:
    """Lists what can be set for a method."""
    if method not in METHODS:
        raise InputError(
            _("There is no method “%(method)s”. Choose from: %(known)s.")
            % {"method": method, "known": ", ".join(METHODS)}
        )
    settings = [setting for setting in fields(Parameters) if method in setting.metadata["methods"]]
    return [
        Parameter(setting.name, setting.default, setting.metadata["help"]) for setting in settings
    ]


def check_parameters(method: str, given: Mapping[str, object] | None) -> dict[str, Any]:
    """Gives all the method's parameters.

    The given ones may be strings. Those that are missing or blank get their defaults.
    """
    checked = {parameter.name: parameter.default for parameter in parameters_of(method)}
    for name, value in (given or {}).items():
        if name not in checked:
            raise InputError(
                _("The method %(method)s has no parameter “%(name)s”. It has: %(known)s.")
                % {"method": method, "name": name, "known": ", ".join(checked)}
            )
        if value is not None and str(value).strip():
            checked[name] = _read(name, str(value).strip().lower(), checked[name])
    if checked.get("lowest_threshold", 0) > checked.get("threshold", 1):
        raise InputError(_("lowest_threshold cannot be above threshold."))
    return checked


def _read(name: str, text: str, default: object) -> object:
    """Reads a parameter's value as the type of its default."""
    if isinstance(default, bool):
        if text not in _YES + _NO:
            raise InputError(_("%(name)s must be true or false.") % {"name": name})
        return text in _YES
    if isinstance(default, str):
        kinds = text.replace(",", " ").split()
        if not kinds or not set(kinds) <= set(SDTR_FEATURES):
            raise InputError(
                _("%(name)s must be among: %(known)s.") % {"name": name, "known": default}
            )
        return ",".join(kinds)
    return _read_number(name, text, whole=isinstance(default, int))


def _read_number(name: str, text: str, *, whole: bool) -> float:
    least, most = Parameters.__dataclass_fields__[name].metadata["limits"]
    try:
        number = float(text)
    except ValueError:
        number = float("nan")
    if least <= number <= most and (number.is_integer() or not whole):
        return int(number) if whole else number
    if whole:
        message = _("%(name)s must be a whole number from %(least)s to %(most)s.")
    else:
        message = _("%(name)s must be a number from %(least)s to %(most)s.")
    raise InputError(message % {"name": name, "least": least, "most": most})
