"""The `netagg` command. Each subcommand lives in `commands/` and is loaded when it is needed."""

import signal
from importlib import import_module
from typing import Any, NoReturn

import click

from .errors import InputError, Undecided

COMMANDS = ("audit", "show", "simulate", "check")
BAD_INPUT, UNDECIDED, INTERRUPTED = 2, 3, 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f".commands.{cmd_name}", __package__).command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            _stop(f"error: {error.format_message()}", BAD_INPUT)
        except InputError as error:
            _stop(f"error: {error}", BAD_INPUT)
        except Undecided as error:
            _stop(f"undecided: {error}", UNDECIDED)
        except KeyboardInterrupt:
            _stop("interrupted", INTERRUPTED)
        except (click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:  # status 1 would read as "refuted"
            _stop(f"undecided: netagg failed with {type(error).__name__}: {error}", UNDECIDED)


def _stop(message: str, status: int) -> NoReturn:
    click.echo(f"netagg: {' '.join(message.splitlines())}", err=True)
    raise click.exceptions.Exit(status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="netagg")
def main() -> None:
    """Audit "Optimal Lower Bounds for Networked Information Aggregation" by machine.

    Exit status: 0 as expected, or holds; 1 a surprise, or refuted; 2 bad input; 3 undecided.
    """
