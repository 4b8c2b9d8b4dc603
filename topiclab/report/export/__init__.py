"""The report, the workbook and the methods text."""
