"""Keys in the terminal, by prompt_toolkit's names for them."""

from collections.abc import Callable, Iterable, Mapping

from prompt_toolkit.application import Application
from prompt_toolkit.key_binding import KeyBindings
from prompt_toolkit.layout import Layout, Window
from prompt_toolkit.output import DummyOutput


def read_keys(
    actions: Mapping[str, Callable[[], None]], quit: Iterable[str], draw: Callable[[], None]
) -> None:
    """Does each key's action until one of `quit` is pressed. `draw` is called first, and after any keys."""
    keys = KeyBindings()
    for key, action in actions.items():
        keys.add(key)(lambda event, action=action: action())
    for key in quit:
        keys.add(key, eager=True)(lambda event: event.app.exit())
    keys.add("c-c")(lambda event: event.app.exit(exception=KeyboardInterrupt))
    keys.add("c-z")(lambda event: event.app.suspend_to_background())
    application: Application[None] = Application(
        Layout(Window()), key_bindings=keys, output=DummyOutput(), after_render=lambda app: draw()
    )
    application.run(handle_sigint=False)
