import importlib

import pytest

from benchmark.api import InputError
from benchmark.extras import needs_extra


def test_a_missing_extra_names_its_install_command():
    with pytest.raises(InputError, match=r'pip install "\.\[sparkle\]"'), needs_extra("sparkle", "Sparkling"):
        importlib.import_module("a_module_that_is_not_installed")
