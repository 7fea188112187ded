"""How files are read and written: tables, weights, spreadsheets and disk partitions."""
