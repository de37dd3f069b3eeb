"""How a season stands in a workbook: its hidden memory, its sheets, and earlier formats."""
