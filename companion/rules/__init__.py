"""The rules, with no I/O, clock or text. R and J numbers are those of docs/rules.md."""
