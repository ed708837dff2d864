"""Many alarms on one timer."""

import asyncio

from bot.ui.alarms import Alarms


async def test_alarms_ring_in_the_order_that_they_are_due_unless_called_off():
    alarms, rung, last = Alarms(), [], asyncio.Event()

    def never():
        rung.append("never")

    alarms.set(lambda: rung.append("tomorrow"), 86_400)
    alarms.set(last.set, 0.03)
    alarms.set(lambda: rung.append("soon"), 0.02)
    alarms.set(never, 0.01)
    alarms.call_off(never)
    await asyncio.wait_for(last.wait(), 30)
    assert rung == ["soon"]
