# forwarder
# ruff: noqa
from calabresella.cli.deals import Analysis, Run, one_record, run_options
from calabresella.cli.options import file_option, game_option

__all__ = ["Analysis", "Run", "file_option", "game_option", "one_record", "run_options"]
