"""What each English verb does to the data that it governs."""

VERBS = {
    "add": """
        add create register submit save enter input insert record store define generate issue schedule book reserve
        place post write draft deposit raise log capture initiate set_up request make specify fill_in fill_out
        draw_up
    """,
    "change": "change edit update modify amend revise correct adjust rename set configure customize customise",
    "delete": "delete remove erase purge discard destroy",
    "import": "import upload ingest sync synchronize synchronise attach",
    "process": """
        cancel approve reject assign allocate confirm process publish archive close reopen void revoke withdraw
        activate deactivate enable disable suspend lock unlock ban restore reset merge move transfer link tag flag
        mark rate pay refund renew purchase buy resubmit reschedule sign share subscribe grant upgrade
    """,
    "query": """
        query view list search find browse filter show display see read look look_up preview inquire enquire access
        check review track monitor explore sort inquiry enquiry keep_track
    """,
    "calculate": """
        calculate total summarise summarize analyse analyze chart report forecast compute aggregate predict estimate
        visualise visualize compare
    """,
    "output": "export print download send notify email transmit",
    "log-in": "login logon log_in log_on sign_in",
    "maintain": "maintain manage administer",
    "refer": "make_sure use reference retrieve fetch obtain get receive validate verify select choose",
}
DERIVED_DATA = r"\b(?:calculat|comput|total|summar|analy[sz]|chart|graph|report|forecast|statistic|average|dashboard|trend)"
