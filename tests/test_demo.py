import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.conftest import lacking

DEMO = [sys.executable, "-m", "bot", "demo"]


@pytest.mark.parametrize(
    ("command", "code", "said"),
    [
        ("/hanoi solve position:A: 2 | B: - | C: 1 to:B private:True", 0, "`2.` Move disk 1 from C to B"),
        ("/hanoi solve disks:101", 1, "must be ≤ 100"),
        ("/hanoi dance", 1, "The commands are solve, count"),
    ],
)
def test_one_command(tmp_path, command, code, said):
    done = subprocess.run([*DEMO, command], cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode, list(tmp_path.iterdir())) == (code, [])
    assert said in done.stdout + done.stderr


@pytest.fixture
def page(tmp_path):
    if not (chromium := next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)):
        lacking("Chromium")
    quiet = os.environ | {"BROWSER": "true"}  # so that the demo opens no window of its own
    with subprocess.Popen(DEMO, cwd=tmp_path, env=quiet, stdout=subprocess.PIPE, text=True) as demo:
        try:
            with sync_playwright() as playwright:
                page = playwright.chromium.launch(executable_path=chromium).new_page()
                page.goto(re.search(r"http://127\.0\.0\.1\S+", demo.stdout.readline())[0])
                yield page
        finally:
            demo.terminate()


def test_two_members_play_in_a_browser(page):
    chat = page.locator("#channel-timeline")
    expect(chat).to_contain_text("What I store")
    page.locator("#channel-composer-input").press_sequentially("/hanoi start")
    page.get_by_role("option", name="/hanoi start").click()
    page.locator("#send-message").click()
    chat.get_by_role("button", name="A → B").click()
    expect(chat).to_contain_text("A: 4 3 2 | B: 1 | C: -")
    page.locator("#viewer-picker").select_option(label="Ben")
    expect(chat).not_to_contain_text("What I store")
    chat.get_by_role("button", name="A → C").click()
    expect(chat).to_contain_text("Last, by @Ben: Move disk 2 from A to C")
    expect(chat.get_by_alt_text(re.compile(r"A: 4 3 \| B: 1 \| C: 2"))).to_be_visible()
