"""Files of house rules, in TOML."""

from pathlib import Path

from calabresella.formats.text import exists, read_toml
from calabresella.game import InputError, Rules, UnreadableError
from calabresella.game.house_rules import rules_from_dict
from calabresella.game.rules import RULE_SETS
from calabresella.text import msg


def load_rules(name: str | Path, folder: Path = Path()) -> Rules:
    """Return the rule set called `name`, or the house rules in the file `folder / name`."""
    name = str(name)
    if name.strip().lower() in (*RULE_SETS, ""):
        return Rules.named(name)
    if not exists(folder / name):
        raise UnreadableError(
            msg(
                "{name} is neither a rule set nor a file: "
                "choose britannica, foster, terziglio, or a TOML file of house rules.",
                name=repr(name),
            )
        )
    try:
        return rules_from_dict(read_toml(folder / name), name)
    except InputError as error:
        raise error.within(name) from None
