"""What an English requirement cannot be counted by."""

from extraction.text.languages.lexicon import VagueWords, any_of

_UPKEEP = any_of("manage manages maintain maintains administer administers")
_NO_DATA = any_of("""
    to by and or security integrity consistency compatibility performance availability
    confidentiality privacy quality connection session
""")
_OPEN_END = any_of("""
    et_cetera and_so_on and_so_forth and_the_like among_others not_limited_to and_many_more
""")
_UNDECIDED = any_of("""
    tbd tbc to_be_decided to_be_determined to_be_defined to_be_confirmed to_be_agreed
""")

WORDS = VagueWords(
    upkeep=rf"(?<!who )\b{_UPKEEP}(?= \w)(?! (?:the |its |an? |data )?{_NO_DATA}\b)",
    open_ends=rf"\betc\b\.?|\b{_OPEN_END}\b",
    undecided=rf"\b{_UNDECIDED}\b(?! by)",
)
