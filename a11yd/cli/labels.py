"""`a11yd labels`."""

from pathlib import Path

import click

from ..labels import store
from ..messages import tr, tr_count
from ..schema.errors import A11ydError
from ..schema.labels import Label
from ..system import files
from ..system.terminal import printable

only_app = click.option("--app", help=tr("Only this app's."))


@click.group(invoke_without_command=True, help=tr("List, remove, export and import labels."))
@click.pass_context
def labels(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        context.invoke(list_labels)


@labels.command("list", help=tr("List the labels, each with its number."))
@only_app
def list_labels(app: str | None) -> None:
    numbered = enumerate(store.load(store.labels_file()), 1)
    lines = [f"{number}. {_words(label)}" for number, label in numbered if app in (None, label.app)]
    click.echo("\n".join(lines) or tr("There are no labels."))


@labels.command(help=tr("Remove labels, by their numbers or their names."))
@click.argument("which", nargs=-1, required=True)
@only_app
def remove(which: tuple[str, ...], app: str | None) -> None:
    with store.editing() as stored:
        indices = {_index(stored, word, app) for word in which}
        gone = [stored.pop(index) for index in sorted(indices, reverse=True)]
    for label in reversed(gone):
        click.echo(tr("Removed {label}", label=_words(label)))


@labels.command(help=tr("Write the labels to a new file, or to standard output."))
@click.argument("file", required=False, type=click.Path(path_type=Path))
@only_app
def export(file: Path | None, app: str | None) -> None:
    chosen = [label for label in store.load(store.labels_file()) if app in (None, label.app)]
    if not chosen:
        raise A11ydError(tr("There are no labels."))
    if file is None:
        click.echo(store.as_text(chosen), nl=False)
        return
    files.create(file, store.as_text(chosen).encode())
    click.echo(tr_count("Exported {count} label.", "Exported {count} labels.", len(chosen)))


@labels.command("import", help=tr("Add the labels in a file. Your own come first."))
@click.argument("file", type=click.Path(path_type=Path, exists=True, dir_okay=False))
def import_labels(file: Path) -> None:
    if not (offered := store.load(file)):
        raise A11ydError(tr("There are no labels in {file}.", file=file))
    with store.editing() as stored:
        known = {(label.app, label.fingerprint) for label in stored}
        fresh = {
            (label.app, label.fingerprint): label for label in offered if (label.app, label.fingerprint) not in known
        }
        stored += fresh.values()
    click.echo(
        tr("Imported {new} of {all}. The others were labelled already.", new=len(fresh), all=len(offered))
        if len(fresh) < len(offered)
        else tr_count("Imported {count} label.", "Imported {count} labels.", len(fresh))
    )


def _words(label: Label) -> str:
    return printable(tr("{name}, {role} in {app}", name=label.name, role=label.fingerprint.role, app=label.app))


def _index(stored: list[Label], word: str, app: str | None) -> int:
    allowed = {index: label for index, label in enumerate(stored) if app in (None, label.app)}
    if word.isdecimal():
        found = [index for index in allowed if index + 1 == int(word)]
    else:
        found = [index for index, label in allowed.items() if label.name.casefold() == word.casefold()]
    if not found:
        raise A11ydError(tr("There is no label {which!r}. Nothing was removed.", which=word))
    if len(found) > 1:
        raise A11ydError(tr("Several labels are called {which!r}. Give the number from a11yd labels list.", which=word))
    return found[0]
