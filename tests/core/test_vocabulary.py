import tomllib

import pytest

from teamsorter_xl.core.vocabulary import languages
from tests.books import ROOT, members, sort

TWINS = {
    "en": "Player's name;Child's gender;Skill level;Status;Team captain?"
    "|Girl|Boy|Beginner|Advanced|active|cancelled|yes",
    "es": "Nombre del jugador;Sexo;Nivel;Estado;Capitán|M|H|Principiante|Avanzado|activo|baja|Sí",
    "pt": "Nome completo;Gênero;Habilidade;Situação;Capitão"
    "|Feminino|Masculino|Iniciante|Avançado|ativo|cancelado|Sim",
    "fr": "Nom du joueur;Sexe;Niveau;Statut;Capitaine"
    "|Fille|Garçon|Débutant|Avancé|inscrit|annulé|Oui",
    "de": "Spieler;Geschlecht;Spielstärke;Status;Kapitän"
    "|w|m|Anfänger|Fortgeschritten|aktiv|abgemeldet|Ja",
    "it": "Giocatore;Sesso;Livello;Stato;Capitano"
    "|Donna|Uomo|Principiante|Esperto|attivo|ritirato|Sì",
    "nl": "Naam;Geslacht;Niveau;Status;Aanvoerder|V|M|Beginner|Gevorderd|actief|afgemeld|Ja",
}


@pytest.mark.parametrize("language", languages())
def test_each_language_reads_as_english_does(language):
    header, woman, man, weak, strong, active, gone, yes = TWINS[language].split("|")
    rows = [
        ("Ann", woman, weak, active, yes),
        ("Bea", woman, strong, active, ""),
        ("Cy", man, weak, active, ""),
        ("Dov", man, strong, active, yes),
        ("Eli", man, weak, gone, ""),
    ]
    read = members(sort("\n".join([header, *map(";".join, rows)])))
    assert {name: (m.gender, m.rating, m.captain) for name, m in read.items()} == {
        "Ann": ("Woman", 1, True),
        "Bea": ("Woman", 2, None),
        "Cy": ("Man", 1, None),
        "Dov": ("Man", 2, True),
    }


@pytest.mark.parametrize("language", languages())
def test_no_file_has_a_list_that_nothing_reads(language):
    def lists(file_stem):
        tables = tomllib.loads(
            (ROOT / f"teamsorter_xl/core/words/{file_stem}.toml").read_text("utf-8")
        )
        return {(table, name) for table in tables for name in tables[table]}

    assert lists(language) <= lists("en")
