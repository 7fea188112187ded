"""What surrounds every script: its log, and errors as users should see them."""

import gc
import json
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from abbrmine.compute.parallel import stopping_workers
from abbrmine.errors import InputError, explain
from abbrmine.pipeline.meter import Meter
from abbrmine.terminal import HarmlessFormatter, terminal_handler

logger = logging.getLogger("abbrmine")


@contextmanager
def job(snakemake: Any) -> Iterator[None]:
    """Warnings and errors go to the terminal as well as to the log, whose last line is what the job cost."""
    about = f" ({snakemake.wildcards.corpus})" if "corpus" in snakemake.wildcards.keys() else ""  # noqa: SIM118
    log = logging.FileHandler(snakemake.log[0], "w", encoding="utf-8", errors="backslashreplace")
    log.setFormatter(HarmlessFormatter("%(asctime)s %(message)s"))
    logging.basicConfig(handlers=[log, terminal_handler(f"abbrmine{about}")])
    logger.setLevel(logging.INFO)
    meter = Meter(list(snakemake.output), snakemake.threads)
    gc.freeze()  # the imports hold no garbage, so no collection need go through them
    try:
        with stopping_workers():
            yield
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        if explanation := explain(error):
            logger.info("failed", exc_info=not isinstance(error, InputError))
            logger.error("error: %s", explanation)
        else:
            logger.exception("failed unexpectedly")
        sys.exit(1)
    gc.freeze()  # nor need those at exit, which take up to half a second after torch or scikit-learn
    logger.info("cost %s", json.dumps(meter.cost() | {"declared_mb": snakemake.resources.get("mem_mb")}))
