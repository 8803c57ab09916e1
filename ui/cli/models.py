"""`hushgate models`."""

import sys
from pathlib import Path

import click

from guard.core.printable import printable
from guard.models.catalogue.library import Library, Listing
from guard.settings import load_settings
from guard.storage.home import Home

from ..sizes import megabytes
from .streams import progress_bar, write_text


def _row(listing: Listing) -> str:
    mark, manifest = "*" if listing.in_use else " ", listing.manifest
    start = f"{mark} {listing.name:15} {listing.state:11}"
    if not manifest:
        return printable(f"{start} install it again, or stop using it")
    about = manifest.summary or manifest.repository
    about += " (needs the safetensors extra)" if manifest.needs_torch else ""
    languages = " ".join(manifest.languages)
    return printable(f"{start} {megabytes(listing.size):>8}  {languages:5}  {about}".rstrip())


@click.group(invoke_without_command=True)
@click.pass_context
def models(context: click.Context) -> None:
    """List, install, use and remove models."""
    if not context.invoked_subcommand:
        context.invoke(list_models)


@models.command("list")
def list_models() -> None:
    """Show each model and its size; * marks those in use."""
    write_text("".join(f"{_row(listing)}\n" for listing in Library(Home.locate()).listings()))


@models.command()
@click.argument("model")
@click.option(
    "--from",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Take a listed model's files from this folder, not the hub.",
)
@click.option("--name", help="Install it under this name.")
@click.option("--revision", help="Fetch this commit, tag or branch.")
@click.option("--int8", is_flag=True, help="Convert a safetensors model to 8-bit ONNX.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before starting.")
def install(
    model: str, folder: Path | None, name: str | None, revision: str | None, int8: bool, yes: bool
) -> None:
    """Install MODEL: a listed name, a hub's OWNER/REPOSITORY, or a folder."""
    library = Library(Home.locate())
    plan = library.plan(model, folder=folder, name=name, revision=revision, int8=int8)
    name = plan.manifest.name
    then = " Converting them takes a while after that." if int8 else ""
    write_text(f"{name}: {megabytes(plan.size)} in {len(plan.offers)} files.{then}\n")
    if not yes and sys.stdin.isatty():
        click.confirm("Install it?", default=True, abort=True, err=True)
    with progress_bar("Installing (Ctrl+C pauses)") as progress:
        library.install(plan, progress)
    write_text(f"Installed. To try it and turn it on, run: hushgate models use --add {name}\n")


@models.command()
@click.argument("names", nargs=-1, required=True, metavar="NAME_OR_DIR...")
@click.option("--add", is_flag=True, help="Keep the models now in use as well.")
def use(names: tuple[str, ...], add: bool) -> None:
    """Try these models on known sentences, then use them together."""
    home = Home.locate()
    kept = load_settings(home).models.active if add else []
    for note in Library(home).use([*kept, *names]):
        click.echo(f"Note: {note}", err=True)
    write_text(f"In use: {', '.join(load_settings(home).models.active)}\n")


@models.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete an installed model, or an unfinished download."""
    Library(Home.locate()).remove(name)
    write_text(f"Removed {name}.\n")
