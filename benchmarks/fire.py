"""Times the forecast for 96 month-ends at the default size, random draws included."""

import time

from pfetl_assets.finance.planning.fire.future import Future
from pfetl_assets.finance.planning.fire.life import Life
from pfetl_assets.settings.fire import FireSettings

started = time.perf_counter()
future = Future(fire := FireSettings())
for month in range(96):
    future.forecast(Life(fire, start=month / 4, saving=0.07))
    future.runway(month / 4)
print(f"96 month-ends of 10,000 paths by 400 months: {time.perf_counter() - started:.2f} s")
