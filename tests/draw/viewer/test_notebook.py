"""The widget in a real JupyterLab, with a real kernel."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from gridwright import life
from gridwright.errors import BadInput
from tests.draw.viewer.support import enter

CELLS = [
    "from gridwright import life\nglider = life.load('glider')\nviewer = glider.view()\nviewer",
    "print('same' if viewer.pattern == glider.advance(8) else 'other', viewer.pattern)",
    "viewer.pattern = life.load('pulsar')",
]
SESSION = "jupyterapp.shell.currentWidget.sessionContext"
DARKEN = "jupyterapp.commands.execute('apputils:change-theme', { theme: 'JupyterLab Dark' })"
RUN_CELL = """async (index) => {
  await jupyterapp.restored;
  const { content, sessionContext } = jupyterapp.shell.currentWidget;
  await sessionContext.ready;
  content.activeCellIndex = index;
  await jupyterapp.commands.execute("notebook:run-cell");
}"""
SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
}


@contextmanager
def jupyterlab(folder):
    """The address of a notebook of CELLS. Jupyter keeps all its files in `folder`."""
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 4,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "cells": [{**blank, "source": source} for source in CELLS],
    }
    (folder / "life.ipynb").write_text(json.dumps(notebook))
    for plugin, settings in SETTINGS.items():
        path = folder / "lab" / "user-settings" / f"{plugin.replace(':', '/')}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(settings))
    (folder / "labconfig").mkdir()
    (folder / "labconfig" / "page_config.json").write_text('{"buildCheck": false}')
    homes = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--port=0"]
    command += ["--ip=127.0.0.1", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    environment = {**os.environ, **dict.fromkeys(homes, str(folder))}
    with subprocess.Popen(command, cwd=folder, env=environment) as process:
        try:
            while not list(folder.glob("jpserver-*-open.html")):
                assert process.poll() is None
                time.sleep(0.1)
            server = json.loads(next(folder.glob("jpserver-*.json")).read_text())
            yield f"{server['url']}lab/tree/life.ipynb?token={server['token']}"
        finally:
            process.terminate()


def run_cell(page, index):
    page.evaluate(RUN_CELL, index)
    return page.locator(".jp-Cell").nth(index).locator(".jp-OutputArea")


@pytest.mark.slow
def test_the_widget_plays_and_hands_its_pattern_back(new_page, tmp_path):
    page = new_page(viewport={"width": 1280, "height": 1000})
    with jupyterlab(tmp_path) as address:
        page.goto(address)
        page.wait_for_selector(".jp-Notebook-ExecutionIndicator[data-status=idle]")
        run_cell(page, 0)
        expect(page.locator("#population")).to_have_text("5")
        page.click("#play")
        expect(page.locator("#lost")).to_be_visible()
        page.keyboard.press("Space")
        expect(page.locator("#play")).to_have_attribute("title", "Play (Space)")
        enter(page, "generation", "8")
        expect(page.locator("#lost")).to_be_hidden()
        expect(run_cell(page, 1)).to_contain_text("same <Pattern: 5 cells")

        # To JupyterLab, D D would mean "delete the cell".
        page.click("#picture")
        page.keyboard.type("dd")
        page.click("#picture", position={"x": 200, "y": 100})
        expect(page.locator("#population")).to_have_text("6")
        expect(run_cell(page, 1)).to_contain_text("other <Pattern: 6 cells")
        run_cell(page, 2)
        expect(page.locator("#population")).to_have_text("48")

        page.evaluate(DARKEN)
        expect(page.locator("#viewer")).to_have_class("dark")
        page.evaluate(f"{SESSION}.restartKernel()")
        expect(page.locator("#ended")).to_contain_text("The kernel has ended")
        run_cell(page, 0)
        expect(page.locator("#population")).to_have_text("5")
        page.evaluate(f"{SESSION}.shutdown()")
        page.click("#step")
        expect(page.locator("#silent")).to_be_visible()


def test_only_a_pattern_can_be_shown():
    viewer = life.load("glider").view()
    with pytest.raises(BadInput, match="expected a Pattern"):
        viewer.pattern = "block"
    assert viewer.pattern == life.load("glider")
    viewer.close()
