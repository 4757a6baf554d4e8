"""cluster_search.py [SOUPS] [SCHEDULER]: the rarest finds of a search, on a Dask cluster or else on a local one."""

import sys

import life.distributed
from distributed import Client

if __name__ == "__main__":
    soups = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
    with Client(sys.argv[2]) if len(sys.argv) > 2 else Client(dashboard_address=None) as client:  # type: ignore[no-untyped-call]
        census = life.distributed.search(client, seed="example", soups=soups)
    for code, count in list(census.counts.items())[:10]:
        print(f"{count:>6}  {code}  in soup {census.samples[code][0]}")
