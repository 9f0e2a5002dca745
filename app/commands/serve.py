"""`askfew serve`, `demo` and `chat`: the ways to run an assistant."""

from pathlib import Path
from typing import Annotated

import typer

from askfew.app.commands.options import Config, run, use_one_thread

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="For the widget and the channels.")]
PrivatePort = Annotated[int, typer.Option(min=0, max=65535, help="For Rasa and the console.")]


def serve(
    config: Config = None,
    host: Host = "127.0.0.1",
    port: Port = 5080,
    private_port: PrivatePort = 5055,
    private_host: Annotated[
        str | None, typer.Option(help="The private port's address, if not --host.")
    ] = None,
    actions: Annotated[
        list[str] | None, typer.Option(metavar="PACKAGE", help="Also host your own Rasa actions.")
    ] = None,
) -> None:
    """Run the assistant."""
    use_one_thread()
    from askfew.app.server import Listening
    from askfew.app.service import serve_until_stopped
    from askfew.assistant.config.settings import load_settings

    at = Listening(host, port, private_port, private_host)
    run(serve_until_stopped(load_settings(config), at, actions or ()))


def demo(
    paper: Annotated[
        bool,
        typer.Option("--paper", help="Route with the paper's ILinUCB. Downloads GloVe, 862 MB."),
    ] = False,
    simulate: Annotated[
        bool, typer.Option("--simulate", help="Send made-up people, and watch the console.")
    ] = False,
    encoder: Annotated[
        Path | None, typer.Option(metavar="PATH", help="A local GloVe file, or a model's folder.")
    ] = None,
    folder: Annotated[
        Path, typer.Option(metavar="DIR", help="Where the demo keeps its files.")
    ] = Path(".askfew/demo"),
    host: Host = "127.0.0.1",
    port: Port = 5080,
    private_port: PrivatePort = 5055,
) -> None:
    """Serve a ready assistant: nine skills and a questionnaire."""
    use_one_thread()
    from askfew.app.demo import traffic
    from askfew.app.demo.setup import prepare
    from askfew.app.server import Listening
    from askfew.app.service import serve_until_stopped
    from askfew.assistant.config.settings import load_settings

    settings = load_settings(prepare(folder))
    routing: dict[str, object] = {"algorithm": "ilinucb", "encoder": "glove"} if paper else {}
    routing |= {"encoder": str(encoder.resolve())} if encoder else {}
    routing |= {"link_window_seconds": traffic.LINK_WINDOW_SECONDS} if simulate else {}
    router = settings.router.model_copy(update=routing)
    namespace = "paper" if paper else settings.namespace
    settings = settings.model_copy(update={"router": router, "namespace": namespace})
    at = Listening(host, port, private_port)
    run(serve_until_stopped(settings, at, beside=traffic.simulate if simulate else None))


def chat(config: Config = None) -> None:
    """Talk to the assistant in this terminal."""
    use_one_thread()
    from askfew.app.terminal import converse
    from askfew.assistant.config.settings import load_settings

    converse(load_settings(config))
