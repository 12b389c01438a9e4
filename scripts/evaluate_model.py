"""Score the configured model on the project's conversation cases, beside the built-in rules.

    JIGU_API_KEY=… JIGU_MODEL=… python -m scripts.evaluate_model --every 4

It spends real tokens, each case in a throwaway home, so the daily cap does not bound a run.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Mapping
from datetime import date
from pathlib import Path

from jigu import Assistant, JiguError, Settings
from jigu.agents.model.providers import endpoints
from jigu.data.traces import Step
from tests.support.conversations import Json, judge, read_cases

CASES = Path(__file__).parents[1] / "data" / "conversations"
COLUMNS = ("cases", "right", "harm", "fell back", "calls", "tokens", "yuan", "seconds")


def evaluate(cases: list[Json], values: Mapping[str, str], *, verbose: bool = False) -> dict[str, float]:
    """A case "fell back" if the model failed in it: what is then right may be the rules' merit."""
    totals = dict.fromkeys(COLUMNS, 0.0)
    steps: Counter[str] = Counter()

    def watch(step: Step) -> None:
        steps["fell back"] += bool(step.get("trouble"))

    class Metered(Assistant):
        def close(self) -> None:
            used = self.context().store.traces.totals(date.min)
            totals["calls"] += used.calls
            totals["tokens"] += used.input + used.output
            totals["yuan"] += used.yuan
            super().close()

    def build(home: Path, now: str) -> Assistant:
        assistant = Metered(Settings(home, {**values, "now": now}))
        assistant.watch = watch
        return assistant

    started = time.monotonic()
    for case in cases:
        steps.clear()
        fault = judge(case, build)
        totals["right"] += fault is None
        totals["harm"] += bool(fault and fault.harm)
        totals["fell back"] += steps["fell back"] > 0
        if fault and verbose:
            print("HARM" if fault.harm else "MISS", case["id"], fault.what, file=sys.stderr)
    return totals | {"cases": len(cases), "seconds": round(time.monotonic() - started)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="*", type=Path, default=[CASES / "basic.jsonl"])
    parser.add_argument("--mode", choices=("model", "auto"), default="model")
    parser.add_argument("--only", default="", help="only the cases whose id starts with this")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth case")
    options = parser.parse_args()
    settings = Settings.load()
    if not (chain := endpoints(settings, "data")):
        raise JiguError("No model is configured. Run `jigu config setup`, or set JIGU_API_KEY.")
    cases = [case for path in options.files for case in read_cases(path)]
    cases = [case for case in cases if case["id"].startswith(options.only)][:: max(1, options.every)]
    rows = {
        f"{chain[0].name}, mode {options.mode}": evaluate(
            cases, {**settings.values, "mode": options.mode}, verbose=True
        ),
        "built-in rules": evaluate(cases, {"mode": "rules"}),
    }
    print(f"| reader | {' | '.join(COLUMNS)} |\n{'| --- ' * (len(COLUMNS) + 1)}|")
    for name, totals in rows.items():
        print(f"| {name} | {' | '.join(f'{round(totals[column], 3):.10g}' for column in COLUMNS)} |")


if __name__ == "__main__":
    try:
        main()
    except JiguError as error:
        sys.exit(str(error))
