# forwarder
# ruff: noqa
from calabresella.cli.help import option
from calabresella.cli.help import subcommand as command

__all__ = ["command", "option"]
