"""Reading schedules as offices write them. `reading.read` leads through the steps:

    pieces, tokens   a cell's words in one language, by the lists in `words/`
    parsing          phrases, by `grammar.lark`
    clauses          the phrases that belong together
    combining        the clauses of a row's cells
    rules            a plan's rules

Each step keeps every reading that makes sense. A row is understood if exactly one is left.
"""
