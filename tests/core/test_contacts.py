import pytest

from teamsorter_xl.core.contacts import has_contact, shareable_label, shareable_name


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Ada <ada@example.org>", "Ada"),
        ("Ada King (mailto:a.k+club@example.co.uk)", "Ada King"),
        ("ada.king@example.org", "ada.king"),
        ("Bo, tel. +44 (0)7700 900123", "Bo"),
        ("Bo (555) 010-0199", "Bo"),
        ("Bo-555.010.0199", "Bo"),
        ("Bo07700900123", "Bo"),
        ("Cy 06.12.34.56.78", "Cy"),
        ("Cy / 0171/1234567", "Cy"),
        ("Cy 0171 2345678: Mama", "Cy Mama"),
        ("Dee 742 W 42nd St", "Dee"),
        ("Dee, Hauptstraße 12", "Dee"),
        ("Dee 14 rue Victor Hugo", "Dee"),
        ("Dee - 12 Elm St.", "Dee"),
        ("+1 555 010 0199", "Number ending 199"),
        ("5550100199@example.org", "Number ending 199"),
    ],
)
def test_a_name_loses_its_contact(typed, shown):
    assert shareable_name(typed) == shown == shareable_name(shown)


@pytest.mark.parametrize(
    "text",
    [
        "Sam Lee (7)",
        "007",
        "20231234",
        "S2023123",
        "@sam",
        "Player 12",
        "Born 2012-03-04",
        "2026/2027",
        "1.2345678",
        "Lane 4",
        "7 Tom Lane",
        "00123451",
        "U10 2025-26 1",
        "Girls 2014 2015",
        "04.03.2012 18:00",
    ],
)
def test_other_names_are_left_alone(text):
    assert shareable_name(text) == text


def test_labels_stay_different_and_are_hidden_once():
    one, other = map(shareable_label, ("a@example.org", "b@example.org"))
    assert (one != other, has_contact(one), shareable_label(one)) == (True, False, one)
