"""Running kernels both ways."""

from collections import Counter
from contextlib import contextmanager
from copy import deepcopy
from unittest.mock import patch

import numpy as np

from abbrmine.compute.jit import Kernel


def assert_identical(one, other, name):
    if isinstance(one, tuple):
        for pair in zip(one, other, strict=True):
            assert_identical(*pair, name)
    else:
        np.testing.assert_array_equal(one, other, name, strict=True)


@contextmanager
def comparing_kernels():
    """Each call is compiled and interpreted, and must return and write the same. Yields a count of the calls."""
    calls = Counter()

    def call(kernel, *arguments):
        name, copies = f"{kernel.__module__}.{kernel.__name__}", deepcopy(arguments)
        calls[name] += 1
        result = kernel.compiled(*arguments)
        assert_identical((kernel.interpret(*copies), copies), (result, arguments), name)
        return result

    with patch.object(Kernel, "__call__", call):
        yield calls
