"""Run the benchmarks: python -m benchmarks [NAME ...]"""

import argparse
import platform
from importlib import import_module
from pathlib import Path

BENCHMARKS = {
    "counts": "counts",
    "startup": "counts",
    "peer": "peers",
    "jansou": "peers",
    "earlier": "peers",
    "defaults": "peers",
    "score_cost": "speed",
    "deep": "speed",
    "effort": "speed",
    "deep_gap": "speed",
    "threads": "speed",
    "strength": "truth",
    "accuracy": "truth",
    "walls": "truth",
    "scorer": "truth",
    "joining": "joining",
    "standings": "placings",
    "placings": "placings",
    "places_net": "placings",
    "danger": "opponents",
    "advice_speed": "opponents",
    "agreement": "agreement",
    "truth": "agreement",
    "rollout_truth": "rollouts",
    "rollout_noise": "rollouts",
    "rollout_speed": "rollouts",
    "advice_error": "rollouts",
    "reasons": "reviews",
    "luck": "reviews",
    "rating": "reviews",
    "bot_rates": "reviews",
    "review_speed": "reviews",
    "problems": "reviews",
    "solo": "games",
    "bot": "games",
    "referee": "simulator",
    "replayed": "simulator",
    "arena_speed": "simulator",
    "reading": "replays",
    "archives": "replays",
    "corpus": "replays",
    "site": "site",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--peer", metavar="COMMAND", help="another engine: see docs/benchmarks.md")
    parser.add_argument("--earlier", type=Path, metavar="FOLDER", help="a built older checkout")
    parser.add_argument("--logs", type=Path, metavar="FOLDER", help="game logs to read")
    parser.add_argument("--seats", type=int, default=4, help="of the logs to use")
    parser.add_argument("--effort", default="quick", help="of the advice")
    parser.add_argument(
        "--players", nargs="*", metavar="NAME", help="only these, for agreement or luck"
    )
    parser.add_argument("--scale", type=float, default=1.0, help="the share of the full samples")
    parser.add_argument("--jobs", type=int, default=2, help="processes, where time is not measured")
    options = parser.parse_args()
    for name in set(options.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {name}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for name in options.names or BENCHMARKS:
        print(f"\n## {name}", flush=True)
        getattr(import_module(f"benchmarks.{BENCHMARKS[name]}"), name)(options)


if __name__ == "__main__":
    main()
