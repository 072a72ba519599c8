import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    """Worker processes inherit it."""
    os.environ["TILEHOP_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["LANGUAGE"] = "en"


@pytest.fixture(scope="session")
def command():
    """The command, which scripts/test has built."""
    return os.environ.get("TILEHOP_COMMAND", str(Path(__file__).parents[2] / "target/debug/tilehop"))


def _fail_if_skipped(report):
    """In CI every test must run, so a skip or an expected failure is a failure."""
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"no test may be skipped in CI: {report.longrepr}"
        # pytest does not count a failure that has this mark.
        vars(report).pop("wasxfail", None)
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    """A whole module can be skipped as it is imported, as by `importorskip`."""
    return _fail_if_skipped((yield))
