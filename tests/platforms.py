"""Marks for the tests that cannot run everywhere."""

import os

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions, links or home folders")
