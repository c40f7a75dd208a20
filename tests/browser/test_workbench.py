import pytest
from playwright.sync_api import expect

from annotation.projects.jobs.batching import MOST_AT_ONCE
from benchmarks._programs import wait_for
from tests.browser.workbench import drag, edges, labels, press, select, wait_until_saved

pytestmark = pytest.mark.shares_server


@pytest.fixture
def bench(lead, window):
    """Opens a new project at its first row. `suggested` stands in for the model, by text."""

    def open_bench(*texts, suggested=None):
        project = lead.new_project(*texts)
        page = window(lead)
        page.project = project

        def with_suggestions(route):
            response = route.fetch()
            if response.status != 200 or "text" not in (row := response.json()):
                return route.fulfill(response=response)
            found = (suggested or {}).get(row["text"], [])
            row["suggestions"] = [
                {"start": start, "end": end, "confidence": 0.8} for start, end in found
            ]
            return route.fulfill(response=response, json=row)

        for path in ("next", "requirements/*/annotation"):
            page.route(f"**/{path}", with_suggestions)
        page.goto(f"{lead.server.url}/{project}/label/?order=document")
        expect(page.locator("#editor")).to_be_visible()
        page.stored = lambda: [(row["spans"], row["state"]) for row in lead.rows(project)]
        return page

    return open_bench


def wait_until_stored(page, is_as_wanted):
    # The page's requests pass through `with_suggestions` only while Playwright runs.
    wait_for(lambda: page.wait_for_timeout(50) or is_as_wanted(page.stored()))


@pytest.mark.parametrize(
    ("text", "selected", "stored"),
    [
        ("𠮷田应在3秒内登录", (4, 7), [4, 7]),
        ("\U0001f469\u200d\U0001f527 shall stop", (10, 14), [10, 14]),
        ("Log in.\r\nUser exits.", (9, 13), [9, 13]),
        ("wait 5   ms", (5, 11), [5, 11]),
        ("The pump stops", (4, 9), [4, 8]),
        ("管理员应导出报表", (1, 5), [1, 5]),
        ("The valve\n\nshall close", (4, 16), [4, 16]),
        ("<b>bold</b> &amp; text", (0, 3), [0, 3]),
    ],
)
def test_what_is_selected_is_what_is_stored_and_shown_again(bench, text, selected, stored):
    page = bench(text)
    select(page, *selected)
    wait_until_saved(page)
    assert page.stored() == [([stored], "open")]
    page.reload()
    assert labels(page).text_content() == text[slice(*stored)]
    assert page.locator("#text").evaluate("text => getComputedStyle(text).whiteSpace") == "pre-wrap"
    press(page, "x")
    wait_until_saved(page)
    assert page.stored() == [([], "open")]


def test_white_space_alone_is_no_span(bench):
    page = bench("The pump stops")
    select(page, 3, 4)
    select(page, 9, 14)
    wait_until_saved(page)
    assert page.stored() == [([[9, 14]], "open")]


def test_touching_spans_show_their_tags(bench):
    page = bench("用户订单")
    select(page, 2, 4)
    select(page, 0, 2)
    expect(page.locator("#tags b")).to_have_text(["B", "E", "B", "E"])


def test_right_suggestions_cost_one_key_a_row_however_fast(bench):
    texts = [f"Void bills {number}" for number in range(6)]
    page = bench(*texts, suggested={text: [(5, 10)] for text in texts})
    press(page, *["Enter"] * 5, "n")
    expect(page.locator("#finished")).to_be_visible()
    wait_until_saved(page)
    assert page.stored() == [([[5, 10]], "done")] * 5 + [([], "done")]


def test_any_wrong_boundary_costs_at_most_three_more_keys(bench):
    text = "Copy bills to the small merchant loan template"
    page = bench(text, suggested={text: [(5, 10), (38, 46)]})
    press(page, "2", "b", "e", "Enter")
    wait_until_saved(page)
    assert page.stored() == [([[5, 10], [18, 46]], "done")]


def test_spans_are_made_and_resized_by_key_and_by_dragging(bench):
    page = bench("Void the sales bill lines now")
    press(page, "s", "d", "d")
    expect(labels(page)).to_have_text("bill")
    press(page, "[", ".")
    expect(labels(page)).to_have_text("sales bill lines")
    drag(page, edges(page, 9, 25)[1], edges(page, 9, 19)[1])
    expect(labels(page)).to_have_text("sales bill")
    wait_until_saved(page)
    assert page.stored() == [([[9, 19]], "open")]


def test_undo_goes_back_across_rows_and_redo_returns(bench):
    page = bench("Void bills", "Be quick", suggested={"Void bills": [(5, 10)]})
    press(page, "Enter", "z")
    expect(page.locator("#text mark.suggested")).to_have_text("bills")
    wait_until_stored(page, lambda stored: stored[0] == ([], "open"))
    press(page, "y")
    expect(labels(page)).to_have_text("bills")
    wait_until_saved(page)
    assert page.stored()[0] == ([[5, 10]], "done")


def test_accepting_never_overwrites_a_persons_span(bench):
    page = bench("fuel pump stops", suggested={"fuel pump stops": [(5, 15)]})
    select(page, 0, 9)
    press(page, "Enter")
    wait_until_saved(page)
    assert page.stored() == [([[0, 9]], "done")]


def test_labelling_everywhere_is_one_step_to_undo(bench):
    page = bench("Void bills", "Print bills", "Send bills", suggested={"Void bills": [(5, 10)]})
    press(page, "l")
    expect(page.locator("#occurrences")).to_contain_text("3 requirements would change")
    press(page, "Enter")
    expect(labels(page)).to_have_text("bills")
    assert [len(spans) for spans, _ in page.stored()] == [1, 1, 1]
    press(page, "z")
    expect(labels(page)).to_have_count(0)
    assert [len(spans) for spans, _ in page.stored()] == [0, 0, 0]


def test_labelling_everywhere_can_be_undone_after_a_reload(bench):
    page = bench("Void bills", "Print bills", suggested={"Void bills": [(5, 10)]})
    press(page, "l")
    expect(page.locator("#occurrences")).to_contain_text("2 requirements would change")
    press(page, "Enter")
    expect(labels(page)).to_have_text("bills")
    page.reload()
    expect(labels(page)).to_have_text("bills")
    press(page, "z")
    expect(labels(page)).to_have_count(0)
    assert page.stored() == [([], "open"), ([], "open")]


def test_in_a_large_project_labelling_everywhere_shows_when_its_job_ends(bench):
    others = (f"Rest {number}" for number in range(MOST_AT_ONCE))
    page = bench("Void bills", *others, suggested={"Void bills": [(5, 10)]})
    press(page, "l")
    expect(page.locator("#occurrences")).to_contain_text("1 requirement would change")
    press(page, "Enter")
    expect(labels(page)).to_have_text("bills")
    expect(page.get_by_text("Changing every occurrence")).to_have_count(0)
    press(page, "z")
    expect(labels(page)).to_have_count(0)


def test_a_stale_tab_sees_the_conflict_and_keeps_its_draft(bench, lead):
    page = bench("fuel pumps stop")
    (row,) = lead.rows(page.project)
    lead.call(
        "PUT", f"{page.project}/requirements/{row['id']}/annotation", revision=0, spans=[[0, 4]]
    )
    select(page, 5, 10)
    expect(page.locator("#conflict mark")).to_have_text("fuel")
    expect(labels(page)).to_have_text("pumps")
    assert page.stored() == [([[0, 4]], "open")]
    page.get_by_role("button", name="Keep mine").click()
    wait_until_saved(page)
    assert page.stored() == [([[5, 10]], "open")]


@pytest.mark.parametrize(
    "fail",
    [lambda route: route.abort(), lambda route: route.fulfill(body="<p>Sign in to the gateway")],
    ids=["no answer", "another's page"],
)
def test_a_failed_save_shows_and_is_tried_again(bench, fail):
    page = bench("fuel pumps stop")
    page.route("**/annotation", fail, times=1)
    select(page, 5, 10)
    expect(page.get_by_text("Not saved", exact=False).first).to_be_visible()
    wait_until_saved(page)
    assert page.stored() == [([[5, 10]], "open")]


def test_keys_keep_out_of_fields_and_input_methods(bench):
    page = bench("Void bills")
    page.locator("body").dispatch_event("keydown", {"key": "n", "isComposing": True})
    press(page, "c")
    expect(page.get_by_placeholder("Ask or answer")).to_be_focused()
    page.keyboard.type("no bills?")
    press(page, "Enter")
    expect(page.locator(".comment")).to_contain_text("no bills?")
    press(page, "Escape", "?")
    expect(page.locator("#help")).to_be_visible()
    assert page.stored() == [([], "open")]


def test_what_is_typed_after_c_or_after_sending_a_comment_is_text(bench):
    page = bench("Clerks add loans.", "Clerks add fees.")
    page.keyboard.type("cAnd now?\nnot sure")
    expect(page.locator("#thread .comment")).to_contain_text("And now?")
    expect(page.locator("#thread [name=text]")).to_have_value("not sure")
    page.get_by_role("button", name="Send").click()
    page.keyboard.type("no")
    expect(page.locator("#thread .comment")).to_have_count(2)
    expect(page.locator("#thread [name=text]")).to_have_value("no")
    assert page.stored() == [([], "open"), ([], "open")]


def test_a_reload_skips_no_row(bench):
    texts = ["Add loans.", "Add fees.", "Add bills."]
    page = bench(*texts)
    for text in texts:
        expect(page.locator("#text")).to_have_text(text)
        page.wait_for_load_state("networkidle")
        page.reload()
        expect(page.locator("#text")).to_have_text(text)
        press(page, "n")
        wait_until_saved(page)


def test_labelling_or_rejecting_everywhere_skips_no_row(bench):
    texts = ["Void bills", "Print bills", "Send memos", "File memos"]
    page = bench(*texts, suggested={"Void bills": [(5, 10)], "Send memos": [(5, 10)]})
    keys = {"Void bills": "l", "Send memos": "r"}
    for text in texts:
        expect(page.locator("#text")).to_have_text(text)
        if text == "Send memos":
            press(page, "a")
        if text in keys:
            press(page, keys[text])
            expect(page.locator("#occurrences[open]")).to_contain_text("would change")
            press(page, "Enter")
            expect(page.locator("#text")).to_be_focused()
            expect(labels(page)).to_have_count(1 if keys[text] == "l" else 0)
        press(page, "Enter")
    expect(page.locator("#finished")).to_be_visible()
    wait_until_saved(page)
    assert [state for _spans, state in page.stored()] == ["done"] * 4


@pytest.mark.parametrize(
    ("theirs", "outcome"), [([], "done"), ([[5, 10]], "disputed")], ids=["agreed", "disputed"]
)
def test_the_second_blind_opinion_is_undone_with_no_conflict(bench, lead, theirs, outcome):
    page = bench("Void bills")
    lead.call("PATCH", page.project, double_share=100)
    (row,) = lead.rows(page.project)
    path = f"{page.project}/requirements/{row['id']}/annotation"
    first = lead.invite(page.project, f"first-{outcome}", "expert")
    first.call("PUT", path, revision=0, blind=True, spans=theirs, done=True)
    page.reload()
    expect(page.locator("#text")).to_have_text("Void bills")
    press(page, "Enter")
    wait_until_stored(page, lambda stored: stored[0][1] == outcome)
    press(page, "z")
    wait_until_stored(page, lambda stored: stored == [([], "open")])
    wait_until_saved(page)
    expect(page.locator("#conflict")).to_be_hidden()
    assert lead.call("GET", path)["blind"]
    assert first.call("GET", path)["spans"] == theirs


def test_a_label_outlasts_an_ended_session(bench):
    page = bench("fuel pumps stop")
    page.wait_for_load_state("networkidle")
    cookies = page.context.cookies()
    page.context.clear_cookies(name="dex_session")
    select(page, 5, 10)
    expect(page.get_by_role("link", name="Sign in again")).to_be_visible()
    page.context.add_cookies(cookies)
    page.locator("#signed-out").get_by_role("button", name="Try again").click()
    wait_until_saved(page)
    assert page.stored() == [([[5, 10]], "open")]


def test_a_selection_grows_to_words_and_a_triple_click_asks_first(bench):
    page = bench("A clerk adds loans.")
    page.evaluate("() => { window.confirm = (question) => void (window.asked = question); }")
    (x, y), _ = edges(page, 15, 16)
    page.mouse.click(x, y, click_count=3)
    page.wait_for_function("() => window.asked")
    expect(labels(page)).to_have_count(0)
    select(page, 3, 6)
    expect(labels(page)).to_have_text(["clerk"])


def test_a_key_costs_little_in_the_longest_requirement(bench):
    text = "The clerk adds a loan. " * 869
    spans = [[start + 17, start + 21, "DF"] for start in range(0, len(text), 23)]
    page = bench("Add fees.", {"text": text, "label": spans})
    row = page.evaluate(
        "async (url) => (await (await fetch(url)).json()).results[1].id",
        f"/api/{page.project}/requirements",
    )
    page.goto(f"{page.url.partition('?')[0]}?row={row}")
    expect(labels(page)).to_have_count(869)
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu_seconds():
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    before = cpu_seconds()
    for number in range(2, 12):
        press(page, "ArrowRight")
        page.locator(f"#text [aria-current=true][data-number='{number}']").wait_for()
    seconds = (cpu_seconds() - before) / 10
    print(f"{seconds:.3f} s of CPU for each key")
    assert seconds < 0.2


def test_the_row_that_was_fetched_ahead_follows_a_correction_and_its_undoing(lead, window):
    project = lead.new_project("It hums now and then.", "It blinks now and then.")
    page = window(lead)
    page.goto(f"{lead.server.url}/{project}/label/?order=document")
    expect(page.locator("#text")).to_contain_text("hums")
    select(page, 16, 20)
    wait_until_saved(page)
    press(page, "j")
    expect(page.locator("#text")).to_contain_text("blinks")
    expect(page.locator("#text mark", has_text="then")).to_have_count(1)
    press(page, "z")
    expect(page.locator("#text")).to_contain_text("hums")
    wait_until_saved(page)
    press(page, "j")
    expect(page.locator("#text")).to_contain_text("blinks")
    expect(page.locator("#text mark", has_text="then")).to_have_count(0)
