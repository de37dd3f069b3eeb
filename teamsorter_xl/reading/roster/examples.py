"""List the made-up players that a new template starts with."""

PLAYERS = (
    ("Ada Example", 8.5),
    ("Bram Example", 6.0),
    ("Cleo Example", 7.5),
    ("Dev Example", 4.5),
    ("Edie Example", 5.5),
    ("Femi Example", 9.0),
    ("Gus Example", 8.0),
    ("Hana Example", 7.0),
    ("Ivo Example", 3.5),
    ("Juno Example", 4.0),
    ("Kofi Example", 6.5),
    ("Lena Example", 5.0),
)

NAMES = frozenset(name for name, _ in PLAYERS)
