from teamsorter_xl.reading.renamed_teams import renamed_teams, successors


def test_half_of_a_team_is_no_majority():
    gone, now = {"Reds": "abcd"}, {"a": "Owls", "b": "Owls", "c": "Larks"}
    assert successors(gone, now, by_majority=True) == {}
    assert successors(gone, now, by_majority=False) == {"Reds": "Owls"}


def test_of_two_teams_that_merge_only_the_larger_is_renamed():
    as_sorted = dict.fromkeys("ab", "Reds") | dict.fromkeys("cde", "Blues")
    assert renamed_teams(as_sorted, dict.fromkeys("abcde", "Owls")) == {"Blues": "Owls"}


def test_the_bench_is_no_team():
    assert renamed_teams({"a": "Reds", "b": "Bench"}, {"a": "Bench", "b": "Owls"}) == {}
