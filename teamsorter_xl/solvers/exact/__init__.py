"""The exact split: equal teams whose totals are proven to be as close as can be."""
