from hypothesis import given
from hypothesis import strategies as st

from spacy_topicseg import group
from spacy_topicseg.stories.boilerplate import without_boilerplate

NOTICES = [
    "The canteen shuts for a week while its floor is relaid.",
    "Expense claims for June are due by the fourth.",
    "Our Lisbon office has won the harbour contract.",
]
FOOTER = (
    "Best wishes,\nKeld Instruments, Quarry Lane\n\nThis message is confidential and meant for its addressee "
    "alone. If it reached you by mistake, tell the sender and destroy every copy."
)


def test_a_footer_links_no_stories(pipeline):
    assert group(pipeline("en"), [f"Dear team,\n\n{each}\n\n{FOOTER}" for each in NOTICES]) == [[0], [1], [2]]


def test_reprints_keep_their_text():
    reprints = [
        f"{headline}\n\n{NOTICES[0]}\n\n{NOTICES[1]}" for headline in ("Canteen", "No lunch", "Works")
    ]
    assert without_boilerplate(reprints) == reprints


@given(
    st.lists(
        st.lists(st.sampled_from([*NOTICES, "Thanks,", "", "谢谢"]), max_size=5).map("\n".join), max_size=6
    )
)
def test_text_is_only_blanked_where_three_have_it(texts):
    for text, result in zip(texts, without_boilerplate(texts), strict=True):
        for line, kept in zip(text.split("\n"), result.split("\n"), strict=True):
            assert kept == line or (kept == " " * len(line) and sum(line in each for each in texts) >= 3)


def test_reprints_with_leads_of_their_own_keep_their_text():
    leads = [
        "The canteen shuts for a week.",
        "Staff lose their canteen next week.",
        "A week of works will close the canteen.",
    ]
    reprints = [f"{lead}\n\nIts floor will be relaid." for lead in leads]
    assert without_boilerplate(reprints) == reprints
