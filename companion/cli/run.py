from argparse import Namespace

from msgspec.structs import replace

from companion.config import loader
from companion.runtime import process


def main(arguments: Namespace) -> int:
    loaded = loader.load(arguments.config, arguments.state_dir)
    if arguments.port is not None:
        web = replace(loaded.settings.web, port=arguments.port)
        loaded = loaded._replace(settings=replace(loaded.settings, web=web))
    process.run(loaded)
    return 0
