"""The English words that speak against a name being a data function's."""

from extraction.text.languages.lexicon import NotData, Sign, any_of


def _anywhere(listed: str) -> str:
    return rf"\b{any_of(listed)}\b"


def _ending(listed: str) -> str:
    return rf"\b{any_of(listed)}$"


_BARE_WORDS = "information info data result content thing change action"
_CODE_DATA = """
    dictionary lookup look-up enum enumeration constant dropdown drop-down picklist pick_list
    valid_value default_value
"""
_LISTED = "code country currency status type"
_CODED = "country currency status type state language reason region gender"
# People file these reports, so they are data.
_FILED = "inspection incident accident expense bug problem damage test lab medical"

SIGNS = (
    Sign(NotData.BARE_WORD, "^" + _ending(_BARE_WORDS), is_sure=False, is_labelling_rule=True),
    Sign(NotData.CODE_DATA, _anywhere(_CODE_DATA)),
    Sign(NotData.CODE_DATA, _anywhere(_LISTED) + " " + _ending("list table")),
    Sign(NotData.CODE_DATA, _anywhere(_CODED) + " code$"),
    Sign(NotData.TECHNICAL, _anywhere("temp tmp cache cached backup staging debug buffer")),
    Sign(NotData.TECHNICAL, "(?<!price )" + _anywhere("index")),
    Sign(NotData.TECHNICAL, rf"\btemporary (?!{any_of('staff worker employee')})"),
    Sign(NotData.TECHNICAL, _anywhere("link join junction mapping work") + " table$"),
    Sign(NotData.TECHNICAL, _ending("error_log trace_log")),
    Sign(NotData.LOG, "^log$"),
    Sign(NotData.LOG, _ending("audit_log audit_trail")),
    Sign(NotData.LOG, any_of("system access login operation") + " log$"),
    Sign(
        NotData.SCREEN_OR_REPORT,
        _ending("screen page window button menu dashboard chart statistic"),
        is_labelling_rule=True,
    ),
    Sign(NotData.SCREEN_OR_REPORT, _ending("dialog popup pop-up tab prompt")),
    Sign(NotData.SCREEN_OR_REPORT, _anywhere("error warning confirmation success") + " message$"),
    Sign(NotData.SCREEN_OR_REPORT, rf"^(?!.*{_anywhere(_FILED)} report$).*\breport$"),
    Sign(
        NotData.SCREEN_OR_REPORT,
        _ending("list detail interface"),
        is_sure=False,
        is_labelling_rule=True,
    ),
    Sign(NotData.PROCESS_OR_SYSTEM, _ending("functionality"), is_labelling_rule=True),
    # Users keep "room features", and lists call data after its store or its owner.
    Sign(
        NotData.PROCESS_OR_SYSTEM,
        _ending("feature process system database"),
        is_sure=False,
        is_labelling_rule=True,
    ),
    Sign(
        NotData.ATTRIBUTE,
        _ending("password name number status date price amount id url"),
        is_labelling_rule=True,
    ),
    Sign(
        NotData.ATTRIBUTE,
        _ending("username quantity email email_address phone phone_number age gender"),
    ),
    # These are fields of a listed owner, but may well be data of their own without one.
    Sign(NotData.ATTRIBUTE, _ending("time"), is_sure=False, is_labelling_rule=True),
    Sign(NotData.ATTRIBUTE, _ending("address photo level type description"), is_sure=False),
)
