"""Reading a workbook, and grafting sheets into it."""
