"""Every speed comparison, one after another: python -m benchmarks.speed DATA"""

import subprocess
import sys

data = sys.argv[1]
for module, *arguments in (
    ["speed.rasa_form"],
    ["speed.actions"],
    ["speed.serving", data],
    ["routing.speed", data],
    ["tables"],
):
    print(f"\n## {module}\n", flush=True)
    # Each in a process of its own, so that its memory and imports are its own.
    subprocess.run([sys.executable, "-m", f"benchmarks.{module}", *arguments], check=True)
