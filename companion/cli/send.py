from argparse import Namespace

from companion.cli import FAILED, REFUSED, client, complain
from companion.errors import CompanionError


def main(arguments: Namespace) -> int:
    lines = [line for line in " ".join(arguments.words).splitlines() if line.strip()]
    if len(lines) != 1:
        raise CompanionError('Give exactly one command, such as: companion send "new safehouse"')
    answer = client.ask(client.state_dir(arguments), lines[0])
    if not answer["ok"]:
        complain("\n".join(answer.get("said") or [answer["error"]]))
        return REFUSED if answer["kind"] == "refused" else FAILED
    for line in answer["said"]:
        print(line)
    if "warning" in answer:
        complain(answer["warning"])
    return 0
