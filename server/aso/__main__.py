"""Where the `aso` command starts."""

import gc


def main() -> None:
    # What is imported lives to the end. Searching it for garbage would take a quarter of the start,
    # and later stop every request for a tenth of a second at a time.
    gc.disable()
    from aso.cli import commands

    gc.freeze()
    gc.set_threshold(10_000)
    gc.enable()
    commands(prog_name="aso")


if __name__ == "__main__":
    main()
