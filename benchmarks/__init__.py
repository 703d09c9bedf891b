"""Speed, memory and strength, measured beside the peers. docs/figures.md has the results."""
