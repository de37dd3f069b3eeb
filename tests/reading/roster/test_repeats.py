from tests.books import by_first_choices, ratings, said, sort

FORM = (
    "Timestamp,Email,Name,Rating\n2026-09-0{},a@example.org,Ann,3\n2026-09-02,b@example.org,Bo,5\n"
)


def test_the_latest_answer_of_a_form_counts_wherever_it_stands():
    for day, rating in ((1, 4), (9, 3)):
        run = sort(FORM.format(day) + "2026-09-05,A@example.org,Ann,4\n")
        assert ratings(run) == {"Ann": rating, "Bo": 5}
        assert "Ann sent the form more than once" in said(run)


def test_another_address_is_likely_another_player():
    run, texts = by_first_choices(sort, FORM.format(1) + "2026-09-05,x@example.org,Ann,4\n")
    assert (ratings(run), len(texts)) == ({"Ann (1)": 3, "Ann (2)": 4, "Bo": 5}, 1)
