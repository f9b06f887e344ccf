"""`glasshead doctor`: checks this machine, and prints a fix for each failure."""

import argparse

from glasshead_app.cli._common import Commands


def register_command(commands: Commands) -> None:
    """Add the `doctor` command to `commands`."""
    parser = commands.add_parser("doctor", help="check OpenGL, the sound devices and the models")
    parser.add_argument("--only", help=argparse.SUPPRESS)
    parser.set_defaults(run=_run_checks)


def _run_checks(arguments: argparse.Namespace) -> int:
    from glasshead_app.shell.diagnostics import CHECKS, print_check_result, run_check

    if arguments.only:
        return print_check_result(arguments.only)
    have_all_passed = True
    for name, check in CHECKS.items():
        has_passed, output = run_check(name)
        print(f"{'ok  ' if has_passed else 'FIX '} {name}: {output}", flush=True)
        if not has_passed:
            print(f"     {check.fix_hint}", flush=True)
        have_all_passed &= has_passed
    return 0 if have_all_passed else 1
