"""How English lists the fields of some data, and says which system owns it."""

from extraction.text.languages.lexicon import FieldCues, OwnerCues, any_of

_LEAD_IN = rf",?\s*(?:records?\s+)?(?:{any_of('which that shall must should will')}\s+)*"
_INCLUDES = any_of("""
    include includes including contain contains containing comprise comprises comprising has have
""")
_CONSISTS_OF = any_of("consist consists consisting") + r"\s+of"
_FIELDS = any_of("fields attributes details information data")
_THE_FOLLOWING = rf"(?:\s+(?:the\s+following|these|the)\s+{_FIELDS})"

FIELDS = FieldCues(
    openings=rf"{_LEAD_IN}(?:{_INCLUDES}|{_CONSISTS_OF})\b{_THE_FOLLOWING}?",
    weak_openings=rf"{_LEAD_IN}with\b{_THE_FOLLOWING}?|'s\b",
    in_brackets=r"including\b|e\.g\.,?",
    separators=r"(?:[,、]\s*|\s)and\s",
    ends=rf",?\s{any_of('so_that in_order when if before after')}\b|\betc\b",
    articles=any_of("a an the its their") + r"\s+",
    prose=rf"\b{any_of('shall must should will can is are')}\b",
    stamps=" " + any_of("date time by type status level"),
)

_COMES_FROM = any_of("""
    from provided_by maintained_by owned_by supplied_by held_in held_by kept_in kept_by
""")
_NOT_THIS_ONE = rf"(?!{any_of('the this our')} |{any_of('system application platform service')}\b)"
_SYSTEM = any_of("system service platform application api gateway provider registry erp crm")
_OWNER = rf"{_NOT_THIS_ONE}(?:[\w-]+ ){{0,3}}?{_SYSTEM}\b"

OWNERS = OwnerCues(
    after=rf"[^,;.]{{0,40}}?\b{_COMES_FROM} (?:the |an? )?({_OWNER})",
    hints=r"\b" + any_of("system service application platform external from owner owned"),
)
