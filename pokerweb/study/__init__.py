"""The equity calculator, push/fold charts and small games."""
