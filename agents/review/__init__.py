"""EVs and grades for the decisions in a hand."""
