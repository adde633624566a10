from playwright.sync_api import expect

from tests.browser.axe import serious_violations
from tests.browser.steps import Workspace, button, drag, point_in
from tests.browser.teams.steps import assign, confirm, open_from


def review(page):
    return page.get_by_role("complementary", name="Review")


def test_work_is_submitted_sent_back_with_a_comment_mended_and_approved(workspace, project, joined):
    reviewer, ann = workspace.page, joined("ann", "annotator")
    expect(reviewer.get_by_role("banner")).not_to_contain_text("Draft")
    assign(reviewer, project, "numbers.mp4", "ann")
    open_from(ann, "Your queue", project)
    hers = Workspace(ann)
    hers.drag("Ada", 10, 20)
    confirm(ann.get_by_role("banner"), "Submit")
    expect(hers.saving).to_have_text("Read-only")

    open_from(reviewer, "Waiting for review", project)
    workspace = Workspace(reviewer)
    assert workspace.stretches("done") == [(0, 100)]
    workspace.go_to(60)
    reviewer.get_by_label("New comment").fill("Ben comes in here.")
    button(reviewer, "Pin the comment").click()
    expect(reviewer.get_by_label("Comments: 1 open one")).to_be_visible()
    confirm(review(reviewer), "Send back", "One slot is missing.")

    expect(review(ann)).to_contain_text("One slot is missing.")
    ann.get_by_role("button", name="Ben comes in here.").click()
    hers.expect_frame(60)
    assert serious_violations(ann) == []
    hers.drag("Ben", 60, 80)
    button(ann, "Resolved").click()
    confirm(ann.get_by_role("banner"), "Submit")

    expect(reviewer.get_by_label("Ground truth of Ben: 1 slot")).to_be_visible()
    confirm(reviewer.get_by_role("banner"), "Approve")
    expect(workspace.saving).to_have_text("Read-only")
    expect(review(ann)).to_contain_text("approved, and so locked")
    workspace.drag("Ada", 40, 50)
    confirm(review(reviewer), "Reopen")
    assert workspace.saved() == [[(10, 20)], [(60, 80)]]


def test_two_mark_alone_and_a_reviewer_settles_their_differences(workspace, project, joined):
    reviewer, pages = workspace.page, {name: joined(name, "annotator") for name in ("cy", "di")}
    assign(reviewer, project, "numbers.mp4", *pages)
    marks = {"cy": [("Ada", 10, 50)], "di": [("Ada", 30, 50), ("Ben", 70, 80)]}
    for name, page in pages.items():
        page.goto(f"/projects/{project}/videos/{workspace.details['id']}")
        expect(page.get_by_label("Annotation of Ada: 0 slots")).to_be_visible()
        for character, *edges in marks[name]:
            lane = page.get_by_label(f"Annotation of {character}:")
            drag(page, *(point_in(lane, edge / 100) for edge in edges))
        expect(page.get_by_role("button", name="Editing:")).to_have_count(0)
        confirm(page.get_by_role("banner"), "Submit")
        expect(page.get_by_role("button", name=f"Editing: Annotation by {name}")).to_be_visible()

    open_from(reviewer, "Waiting for review", project)
    workspace = Workspace(reviewer)
    # They share 20 of the 50 frames that either marked. Chance would have them disagree on 44 + 10, not 30.
    overall = reviewer.get_by_role("table", name="Agreement of cy and di").get_by_role("row", name="Overall")
    expect(overall.get_by_role("cell")).to_have_text(["0.40", "0.44"])
    assert serious_violations(reviewer) == []
    button(reviewer, "Settle into the ground truth").click()
    button(reviewer, "Settle").click()
    differences = reviewer.get_by_role("region", name="Disagreements").get_by_role("listitem")
    expect(differences).to_have_count(2)
    assert workspace.saved() == [[(30, 50)], []]

    button(reviewer, "Go to the first difference").click()
    assert serious_violations(reviewer) == []
    button(reviewer.get_by_role("region", name="Who is right"), "cy").click()
    workspace.press(")")
    expect(reviewer.get_by_label("Ground truth of Ben: 1 slot")).to_be_visible()
    assert workspace.saved() == [[(10, 50)], [(70, 80)]]
    score = reviewer.request.get(f"/api/timelines/{workspace.details['truth']}/score/").json()
    assert score["truth_origin"] == "blind"
    button(reviewer, "Go on to approval").click()
    confirm(review(reviewer), "Approve")
    expect(workspace.saving).to_have_text("Read-only")
