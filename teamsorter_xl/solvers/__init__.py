"""From a request to a result. They do no I/O, and know nothing of spreadsheets."""
