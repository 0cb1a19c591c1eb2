from collections import defaultdict


def pytest_terminal_summary(terminalreporter):
    """Prints what tests recorded as left out, under the reason for it."""
    notes = defaultdict(list)
    for report in terminalreporter.getreports("passed"):
        for heading, text in report.user_properties:
            notes[heading].append(text)
    for heading, texts in sorted(notes.items()):
        terminalreporter.section(f"{heading}: {len(texts)}", sep="-")
        terminalreporter.write_line("\n".join(sorted(texts)))
