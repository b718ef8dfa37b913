"""Every command, in the order that `--help` lists them."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from pronounce.cli import practice
from pronounce.cli.batch import batch
from pronounce.cli.evaluate import evaluate
from pronounce.cli.exits import exit_on_failure
from pronounce.cli.import_ import import_
from pronounce.cli.listings import schema, scorers
from pronounce.cli.say import say
from pronounce.cli.score import score
from pronounce.cli.train import train


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        with exit_on_failure():
            return super().invoke(ctx)


# Plain help: importing Rich to draw it would double the time that it takes.
app = typer.Typer(
    cls=_Commands,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("pronounce", version("pronounce-coach"))
        raise typer.Exit


@app.callback(invoke_without_command=True)
def pronounce(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """An offline English pronunciation coach. With no command, opens the practice screen."""
    if context.invoked_subcommand is None:
        practice.open_screen()


practice.register(app)
app.command("import")(import_)
for command in (score, batch, say, scorers, schema, evaluate, train):
    app.command()(command)
