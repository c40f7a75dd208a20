"""The English verbs, and what each does to the data that it governs."""

from extraction.text.languages.lexicon import ActionWords, any_of, words

VERBS = {
    "add": """
        add create register submit save enter input insert record store define generate issue
        schedule book reserve place post write draft deposit raise log capture initiate set_up
        request make specify fill_in fill_out draw_up
    """,
    "change": """
        change edit update modify amend revise correct adjust rename set configure customize
        customise
    """,
    "delete": "delete remove erase purge discard destroy",
    "import": "import upload ingest sync synchronize synchronise attach",
    "process": """
        cancel approve reject assign allocate confirm process publish archive close reopen void
        revoke withdraw activate deactivate enable disable suspend lock unlock ban restore reset
        merge move transfer link tag flag mark rate pay refund renew purchase buy resubmit
        reschedule sign share subscribe grant upgrade
    """,
    "query": """
        query view list search find browse filter show display see read look look_up preview inquire
        enquire access check review track monitor explore sort inquiry enquiry keep_track
    """,
    "calculate": """
        calculate total summarise summarize analyse analyze chart report forecast compute aggregate
        predict estimate visualise visualize compare
    """,
    "output": "export print download send notify email transmit",
    "log-in": "log_in log_into login logon log_on sign_in",
    "maintain": "maintain manage administer",
    "refer": """
        make_sure use reference retrieve fetch obtain get receive validate verify select choose
    """,
}
# These govern data too, but make no transaction until a team gives them a meaning.
OTHER_VERBS = """
    accept accumulate acknowledge acquire alert allow alter annotate answer append apply appoint
    arrange ask assess associate attend audit authenticate authorise authorize avoid begin bill
    block bookmark borrow build call categorise categorize charge cite claim classify clean clear
    click clone collect combine comment commit communicate compile complete conduct connect consult
    contact contain control convert copy count curate decline decrypt deduct deliver deny deploy
    derive describe design detect determine develop discover dispatch distribute drop duplicate
    embed encrypt enrol enroll ensure escalate establish evaluate examine exchange exclude execute
    extend extract file fill finalise finalize finish fix follow format forward freeze fulfil
    fulfill gather give grade group handle harvest have hide highlight hold identify implement
    include indicate inform inspect install integrate invite invoice join keep know label launch
    learn leave let limit load locate map match measure migrate moderate navigate offer open order
    organise organize override overwrite parse perform persist pick plan play populate prepare
    present preserve prevent prioritise prioritize produce prompt propose protect provide pull push
    put rank recommend reconcile recover redeem refresh release remind reorder replace reply require
    resolve restrict retain return revert run scan segment sell settle ship split start stop stream
    suggest supply support switch take terminate test translate trigger understand undo visit vote
    watch
"""
# Each is the start of a word.
DERIVED_DATA = r"\b" + any_of("""
    calculat comput total summar analys analyz chart graph report forecast statistic average
    dashboard trend
""")

_NOUN_LIKE = """
    record log book request schedule issue post place draft deposit set link tag flag mark rate
    purchase refund transfer archive share grant process review report email chart forecast estimate
    store total reference
"""
_FRAGMENT = any_of("""
    sort sorted sorting paging pagination tab next_page next_step previous_page previous_step
""")
_DENIAL = r"\b(?:not|never|cannot|\w+n't|prevent\w*\s[\w ]{1,30}\sfrom)\s+"
_BE_ABLE_TO = r"(?:be\s+)?(?:(?:able|allowed|permitted)\s+to\s+)?"

ACTIONS = ActionWords(
    purposes=r"\b(?:so that|in order to|because)\b|, ?so\b|\bso (?:i|we|they|the|my)\b",
    uncounted=any_of("log_out logout log_off sign_out sort filter click press exit"),
    noun_like=words(_NOUN_LIKE),
    producing=words("generate issue make"),
    inspecting=words("review check"),
    reading=words("read"),
    data_endings=" " + any_of("request history log template") + "s?",
    shown=r"\b" + any_of("list detail details history"),
    fragments=rf"\b(?:{_FRAGMENT}|step \d)\b",
    denials=_DENIAL + _BE_ABLE_TO,
)
