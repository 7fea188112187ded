"""What surrounds every script: its log, and errors as users should see them."""

import gc
import json
import logging
import os
import resource
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from abbrmine.errors import InputError

logger = logging.getLogger("abbrmine")


@contextmanager
def job(snakemake: Any) -> Iterator[None]:
    """Warnings and errors go to the terminal as well as to the log, whose last line is what the job cost."""
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    about = f" ({snakemake.wildcards.corpus})" if "corpus" in snakemake.wildcards.keys() else ""  # noqa: SIM118
    terminal.setFormatter(logging.Formatter(f"abbrmine{about}: %(message)s"))
    logging.basicConfig(
        format="%(asctime)s %(message)s", handlers=[logging.FileHandler(snakemake.log[0], "w"), terminal]
    )
    logger.setLevel(logging.INFO)
    gc.freeze()  # the imports hold no garbage, so no collection need go through them
    try:
        yield
    except InputError as error:
        logger.error("error: %s", error)
        sys.exit(1)
    except OSError as error:
        logger.info("failed", exc_info=True)
        logger.error("error: %s. Check the free disk space and the permissions, then run again.", error)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception:
        logger.exception("failed unexpectedly")
        sys.exit(1)
    gc.freeze()  # nor need those at exit, which take up to half a second after torch or scikit-learn
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    seconds = sum(os.times()[:4])  # its workers' too
    logger.info("cost %s", json.dumps({"cpu_seconds": round(seconds, 2), "peak_mb": round(peak)}))
