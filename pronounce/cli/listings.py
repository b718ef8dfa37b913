"""Commands that describe the installation."""

from typing import Annotated

import typer

from pronounce.cli.streams import one_line, reserved_stdout


def scorers(
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line a scorer.")] = False,
) -> None:
    """List the installed scorers."""
    import json

    from pronounce.config import load_config
    from pronounce.scoring.registry import installed_scorers

    order = {name: place for place, name in enumerate(load_config().scorers, 1)}
    with reserved_stdout():
        installed = installed_scorers()
    installed.sort(key=lambda scorer: (order.get(scorer.name, len(order) + 1), scorer.name))
    width = max((len(scorer.name) for scorer in installed), default=0)
    for scorer in installed:
        if as_json:
            fields = ("name", "distribution", "summary", "needs_text", "problem")
            about = {field: getattr(scorer, field) for field in fields}
            print(json.dumps({**about, "order": order.get(scorer.name)}))
            continue
        about_it = f"BROKEN: {scorer.problem}" if scorer.problem else scorer.summary
        notes = f"{scorer.distribution}, needs text" if scorer.needs_text else scorer.distribution
        place = order.get(scorer.name, "-")
        print(f"{place} {scorer.name:{width}}  {one_line(f'{about_it} ({notes})')}")


def schema() -> None:
    """Print the JSON Schema of a result."""
    import json

    import msgspec

    from pronounce.scoring.result import Result

    described = msgspec.json.schema(Result)
    # Defaults spare the code that builds a result, but every field is always written.
    for definition in described["$defs"].values():
        definition["required"] = list(definition["properties"])
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    print(json.dumps(dialect | described, indent=2))
