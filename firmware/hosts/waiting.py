"""Waiting for an event or a time, in a way that also works on Pyodide's event loop."""

import asyncio


async def wait(event: asyncio.Event, seconds: float) -> None:
    """Wait until an event is set, or set it once the time is up. Then clear it.

    `asyncio.timeout` will not do: Pyodide raises an error if its deadline has passed by the time
    that it is scheduled, which happens on a busy phone.
    """
    timer = asyncio.get_running_loop().call_later(max(0, seconds), event.set)
    try:
        await event.wait()
    finally:
        timer.cancel()
    event.clear()
