"""The parser of records, which both `Record.parse` and files of deals use.

Text passes through these modules in turn:

    printed_games   restates a game that the terminal printed as lines with keys
    key_lines       gives each line its key and its value, with the help of line_kinds
    boundaries      decides where each record ends
    raw_record      holds one record's values as text, of which `game/account.py` makes a game
"""
